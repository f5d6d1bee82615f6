/** How the rounds of Red Cliffs were scored. */
import type { RedCliffsEvent_RoundScored, RedCliffsEvent_SeatScore } from "#v1/red_cliffs";
import type { Table } from "#v1/table";
import { sideName } from "../games";
import { Scroller } from "../ui/dialog";
import { signed } from "../ui/prose";
import { Chips } from "./hand";
import { PlayerName, TeamMark } from "./player";
import type { Scene } from "./scene";

export const scoredRounds = (scene: Scene) =>
  scene.events.flatMap(({ game }) =>
    game.case === "redCliffs" && game.value.kind.case === "roundScored"
      ? [game.value.kind.value]
      : [],
  );

function sources({ lines, bonus }: RedCliffsEvent_SeatScore): string {
  const parts = lines.map((line) => `${line.category.replaceAll("_", " ")} ${line.points}`);
  return [...parts, ...(bonus ? [`Command card ${bonus}`] : [])].join(" · ");
}

export function RoundScore({ table, round }: { table: Table; round: RedCliffsEvent_RoundScored }) {
  const teams = table.teamSize > 1;
  const sides = round.sides
    .map((score, side) => ({ ...score, side, reached: score.before + score.gained }))
    .sort((a, b) => b.reached - a.reached);
  return (
    <Scroller class="round" label={`Round ${round.round}'s scores`}>
      <h2>Round {round.round}</h2>
      {sides.map(({ side, before, gained, reached, after }) => (
        <div class="side">
          <p class="line">
            <span class="player">
              <TeamMark table={table} side={side} />
              <bdi>{sideName(table, side)}</bdi>
            </span>
            <span class="quiet">
              {before} {signed(gained)} =
            </span>
            <b class="score">{reached}</b>
            {after < reached && <span class="quiet">falls to {after}</span>}
          </p>
          {table.seats.map((seat) => {
            const score = round.seats[seat.number];
            if (seat.side !== side || !score) return null;
            return (
              <p class="sources">
                {teams && <PlayerName table={table} seat={seat} />}
                <Chips cards={score.cards} />
                <span class="quiet">{sources(score)}</span>
              </p>
            );
          })}
        </div>
      ))}
    </Scroller>
  );
}
