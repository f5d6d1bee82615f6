// Writes the bundle into the server's package. With --check, fails unless the one there is current.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const outdir = "../../server/battletable_server/transports/http/page";

const { outputFiles } = await build({
  entryPoints: {
    page: "src/main.tsx",
    style: "src/styles/index.css",
    index: "src/index.html",
    icon: "src/icon.svg",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  banner: { js: `/*!\n${notices()}*/` },
  legalComments: "none",
  outdir,
  write: false,
});

if (process.argv.includes("--check")) {
  const built = new Map(outputFiles.map((file) => [basename(file.path), file.text]));
  const names = readdirSync(outdir);
  const same = (name) => readFileSync(`${outdir}/${name}`, "utf8") === built.get(name);
  if (names.length !== built.size || !names.every(same)) {
    console.error("The page's bundle is out of date. Run `make page`.");
    process.exit(1);
  }
} else {
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir, { recursive: true });
  for (const file of outputFiles) writeFileSync(file.path, file.contents);
}

/** The bundled libraries' licences, which must go wherever their code goes. */
function notices() {
  const read = (path) => readFileSync(path, "utf8");
  return Object.keys(JSON.parse(read("package.json")).dependencies)
    .map((name) => {
      const folder = `node_modules/${name}`;
      const { version, license } = JSON.parse(read(`${folder}/package.json`));
      const texts = readdirSync(folder).filter((file) => file.startsWith("LICENSE"));
      return [`${name} ${version}: ${license}`, ...texts.map((file) => read(`${folder}/${file}`))];
    })
    .map((parts) => `${parts.join("\n")}\n`)
    .join("\n");
}
