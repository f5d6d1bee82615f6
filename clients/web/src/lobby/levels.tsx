import { useEffect } from "preact/hooks";
import { call, lobby } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { botLevel } from "../storage";
import { Select, setter } from "../ui/fields";
import { capitalised } from "../ui/words";

/** Chooses `botLevel`, among the server's levels and those that somebody offers for this game. */
export function LevelField({ game }: { game: string }) {
  const listing = useLoaded(() => call(lobby.listGames, {}), "").value;
  const options = (listing?.botLevels ?? [botLevel.value]).flatMap((level): [string, string][] => {
    const named = listing?.namedLevels.find(({ name }) => name === level);
    if (!named) return [[level, capitalised(level)]];
    const plays = !named.games.length || named.games.includes(game);
    return plays ? [[level, `${level} (${named.botHost || "somebody"}'s own)`]] : [];
  });
  useEffect(() => {
    if (options[0] && !options.some(([level]) => level === botLevel.peek())) {
      botLevel.value = options[0][0];
    }
  });
  return (
    <Select
      label="Bots' level"
      value={botLevel.value}
      options={options}
      onChange={setter(botLevel)}
    />
  );
}
