import { type RedCliffsView, RedCliffsView_Phase } from "#v1/red_cliffs";
import type { Seat } from "#v1/table";
import { CardFace, Chip } from "../cards/card";
import { cardName } from "../cards/names";
import { sideName } from "../games";
import { openDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { signed, Words } from "../ui/prose";
import { classes, counted } from "../ui/words";
import { Chips } from "./hand";
import { PlayerName, seatNotes } from "./player";
import { openHand } from "./scene";
import { RoundScore, scoredRounds } from "./scores";
import { type BoardProps, Spot, stateOf } from "./spot";

type Props = BoardProps & { view: RedCliffsView };

const SCORE_SLOTS = 6;
/** How many of a pile's covered cards show beside it on a wide screen. */
const COVERED_SHOWN = 4;

export function RedCliffsField(props: Props) {
  const { scene, picker, view } = props;
  const { seats } = scene.table;
  const own = view.seat === undefined ? undefined : seats[view.seat];
  const others = own ? [...seats.slice(own.number + 1), ...seats.slice(0, own.number)] : seats;
  const resting = [RedCliffsView_Phase.ROUND_END, RedCliffsView_Phase.OVER].includes(view.phase);
  const scored = resting ? scoredRounds(scene).at(-1) : undefined;
  if (scored) return <RoundScore table={scene.table} round={scored} />;
  return (
    <>
      <div class={`seats seats-${others.length}`}>
        {others.map((seat) => (
          <SeatTile key={seat.number} {...props} seat={seat} />
        ))}
      </div>
      <div class="recap" aria-hidden="true">
        {picker.preview.value.report?.remarks.toReversed().map((line) => (
          <p>
            <Words of={line} />
          </p>
        ))}
      </div>
      <Piles {...props} />
      {own && (
        <div class="seats own">
          <SeatTile {...props} seat={own} />
        </div>
      )}
    </>
  );
}

function SeatTile({ scene, picker, view, seat }: Props & { seat: Seat }) {
  const { table } = scene;
  const name = `seat:${seat.number}`;
  const cards = view.scoreCards[seat.number]?.cards ?? [];
  const held = view.handSizes[seat.number] ?? 0;
  const score = view.scores[seat.side] ?? 0;
  const worth = stateOf(picker, name)?.points ?? 0;
  const rules = table.rules?.game.case === "redCliffs" ? table.rules.game.value : undefined;
  const command = rules?.commands[view.commands[seat.number] ?? -1]?.name;
  const active = seat.number === (view.decidingSeat ?? view.activeSeat);
  const open = openHand(scene, seat.number);
  const label = [
    seat.name,
    ...seatNotes(seat),
    table.teamSize > 1 && sideName(table, seat.side),
    active && "to move",
    counted(score, "point"),
    `${counted(held, "card")} in hand`,
    command,
    cards.length && `score cards ${cards.map(cardName).join(", ")}, worth ${worth}`,
    open && `holds ${open.map(cardName).join(", ")}`,
  ];
  return (
    <Spot
      picker={picker}
      name={name}
      label={label.filter(Boolean).join(", ")}
      class={classes({ seat: true, active })}
      informative
    >
      <span class="line">
        <PlayerName table={table} seat={seat} />

        <span class="count" data-origin={seat.number === view.seat ? undefined : seat.number}>
          <Icon name="cards" />
          {held}
        </span>
        <b class="score">{score}</b>
      </span>
      <span class="line kept">
        <span class="chips">
          {cards.map((card) => (
            <Chip card={card} place={name} />
          ))}
          {Array.from({ length: SCORE_SLOTS - cards.length }, () => (
            <span class="slot" />
          ))}
        </span>
        <span class="command">{command}</span>
        {worth > 0 && <span class="worth">{signed(worth)}</span>}
      </span>
      {open && <Chips cards={open} />}
      <span class="progress" style={{ "--done": Math.min(score / view.target, 1) }} />
    </Spot>
  );
}

function Piles({ picker, view }: Props) {
  const piles = Object.entries({ A: view.pileA, B: view.pileB, C: view.pileC });
  const lookThrough = () =>
    openDialog(
      "The piles, top card first",
      <dl class="facts">
        {piles.map(([letter, cards]) => (
          <>
            <dt>Pile {letter}</dt>
            <dd>{cards.length ? <Chips cards={cards.toReversed()} /> : "Empty"}</dd>
          </>
        ))}
        <dt>Draw pile</dt>
        <dd>{counted(view.drawPileSize, "card")}</dd>
        <dt>Trash</dt>
        <dd>{counted(view.trashSize, "card")}</dd>
      </dl>,
    );
  return (
    <section class="piles" aria-label="Piles">
      <button type="button" class="spot pile" onClick={lookThrough} data-origin="deck">
        <span class="look" aria-hidden="true">
          <CardFace card="" />
          <span class="caption">Draw {view.drawPileSize}</span>
        </span>
        <span class="unseen">
          Draw pile, {counted(view.drawPileSize, "card")}. Look through the piles
        </span>
      </button>
      {piles.map(([letter, cards]) => {
        const name = `pile:${letter}`;
        const state = stateOf(picker, name);
        const top = cards.at(-1);
        return (
          <Spot
            picker={picker}
            name={name}
            label={`Pile ${letter}, ${top ? `${cardName(top)} on top of ${cards.length}` : "empty"}`}
            class={classes({ pile: true, deep: cards.length > 1, pending: state?.pendingCard })}
            points={state?.points ? signed(state.points) : undefined}
            informative={!picker.preview.value.picks.length}
          >
            {state?.pendingCard || top ? (
              <CardFace card={state?.pendingCard || top || ""} place={name} />
            ) : (
              <span class="gap">{letter}</span>
            )}
            <span class="caption">
              <b>{letter}</b> {cards.length || ""}
            </span>
            <span class="covered">
              <Chips cards={cards.slice(-COVERED_SHOWN - 1, -1).toReversed()} place={name} />
            </span>
          </Spot>
        );
      })}
      {view.leftovers.length > 0 && (
        <div class="aside">
          <Chips cards={view.leftovers} place="leftovers" />
          <span class="caption">Left over</span>
        </div>
      )}
      {view.actionCard && (
        <div class="aside">
          <Chips cards={[view.actionCard]} place="action" />
          <span class="caption">Action</span>
        </div>
      )}
    </section>
  );
}
