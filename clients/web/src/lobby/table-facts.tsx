import { Pace, type Table } from "#v1/table";
import { shapeName } from "../games";

export function TableFacts({ table }: { table: Table }) {
  const seconds = Number(table.timers?.decision?.seconds ?? 0);
  const facts = [
    shapeName({ seats: table.seats.length, teamSize: table.teamSize }),
    // No clock binds somebody who is alone with bots.
    seconds && !table.takeBacks ? `${seconds} s a move` : "No time limit",
    table.pace === Pace.FAST && "Fast pace",
    table.hints ? "Hints allowed" : "No hints",
    table.spectatorsTalk && "Spectators may talk",
    table.private && "Private",
    table.practice && "Practice",
    table.seeded && "Seeded: the host may know the cards",
  ];
  return (
    <>
      <ul class="tags" aria-label="Settings">
        {facts.map((fact) => fact && <li>{fact}</li>)}
      </ul>
      <HouseRules changes={table.ruleChanges} />
    </>
  );
}

export function HouseRules({ changes }: { changes: string[] }) {
  if (!changes.length) return null;
  return (
    <details>
      <summary>House rules ({changes.length})</summary>
      <ul>
        {changes.map((change) => (
          <li>{change}</li>
        ))}
      </ul>
    </details>
  );
}
