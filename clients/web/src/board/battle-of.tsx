import { BattleOfPhase, type BattleOfView } from "#v1/battle_of";
import type { Report } from "#v1/coach_service";
import { CardFace, Chip } from "../cards/card";
import { cardName } from "../cards/names";
import { Scroller } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { Words } from "../ui/prose";
import { classes, counted } from "../ui/words";
import { Chips } from "./hand";
import { PlayerName, seatNotes } from "./player";
import { openHand } from "./scene";
import { type BoardProps, Spot, stateOf } from "./spot";

type Props = BoardProps & { view: BattleOfView };
type SideProps = Props & { seat: number };

export function BattleOfField(props: Props) {
  const own = props.view.seat ?? 0;
  return (
    <>
      <Army {...props} seat={1 - own} />
      <div class="battle">
        <Line {...props} seat={1 - own} row="enemy" />
        <Skirmish report={props.picker.preview.value.report} />
        <Line {...props} seat={own} row="own" />
      </div>
      <Army {...props} seat={own} />
    </>
  );
}

function Army({ scene, picker, view, seat: number }: SideProps) {
  const { table } = scene;
  const [seat, army] = [table.seats[number], view.armies[number]];
  if (!seat || !army) return null;
  const goal =
    table.rules?.game.case === "battleOf" ? (table.rules.game.value.pointsToWin ?? 0) : 0;
  const active = number === (view.decidingSeat ?? view.activeSeat);
  const open = openHand(scene, number);
  const label = [
    seat.name,
    ...seatNotes(seat),
    active && "to move",
    `${army.points} of ${counted(goal, "point")}`,
    `${counted(army.handSize, "card")} in hand`,
    open && `holds ${open.map(cardName).join(", ")}`,
  ];
  return (
    <Spot
      picker={picker}
      name={`seat:${number}`}
      label={label.filter(Boolean).join(", ")}
      class={classes({ seat: true, army: true, active })}
      informative
    >
      <span class="line">
        <PlayerName table={table} seat={seat} />
        {open && <Chips cards={open} />}
        {number === (view.seat ?? 0) && (
          <span class="count" data-origin="deck">
            Draw {view.drawPileSize}
          </span>
        )}
        <span class="count" data-origin={number === view.seat ? undefined : number}>
          <Icon name="cards" />
          {army.handSize}
        </span>
        <span>
          <b class="score">{army.points}</b>
          <span class="count">/{goal}</span>
        </span>
      </span>
      <span class="progress" style={{ "--done": army.points / goal }} />
    </Spot>
  );
}

function Line({ scene, picker, view, seat, row }: SideProps & { row: "own" | "enemy" }) {
  const open = scene.openViews?.[seat]?.view;
  const army = (open?.case === "battleOf" ? open.value : view).armies[seat];
  const attacks = seat === view.activeSeat;
  const fighter = attacks ? view.attacker : view.defender;
  const faceDown = view.phase === BattleOfPhase.DEPLOY && army?.deployed;
  const whose = seat === view.seat ? "Your" : `${scene.table.seats[seat]?.name}'s`;
  return (
    <section class={`lanes ${row}`} aria-label={`${whose} line`}>
      {army?.units.map((unit, lane) => {
        const name = `${row}:${lane}`;
        const { pendingCard: pending, note } = stateOf(picker, name) ?? {};
        const card = pending || unit;
        const role = fighter?.lane === lane + 1 && (attacks ? "attacks" : "defends");
        const words = [
          `${whose} lane ${lane + 1}`,
          card ? cardName(card) : faceDown ? "face down" : "a gap",
          role,
        ];
        return (
          <Spot
            picker={picker}
            name={name}
            label={words.filter(Boolean).join(", ")}
            class={classes({ unit: true, pending, fighting: role })}
          >
            {card || faceDown ? (
              <CardFace card={card} place={name} />
            ) : (
              <span class="gap">{lane + 1}</span>
            )}
            {role ? (
              <span class="role">{role}</span>
            ) : (
              note && (
                <span class="remark">
                  <Words of={note} />
                </span>
              )
            )}
          </Spot>
        );
      })}
    </section>
  );
}

function Skirmish({ report }: { report: Report | undefined }) {
  return (
    <Scroller class="skirmish" label={report?.title || "The battle"}>
      {report?.sums.length ? (
        <div class="sums">
          {report.sums.map((sum) => (
            <div class="sum">
              <p class="heading">
                <Words of={sum.heading} />
                {sum.note && <span class="good"> · {sum.note}</span>}
              </p>
              <span class="chips">
                {sum.cards.map((card, index) => (
                  <Chip card={card} place={index ? "power" : undefined} />
                ))}
                {Array.from({ length: sum.faceDown }, () => (
                  <Chip card="" place="power" />
                ))}
                {Array.from({ length: sum.toCome }, () => (
                  <span class="slot" />
                ))}
              </span>
              <b>{sum.total}</b>
            </div>
          ))}
        </div>
      ) : (
        <p class="heading">{report?.title}</p>
      )}
      {report?.remarks.map((line) => (
        <p>
          <Words of={line} />
        </p>
      ))}
    </Scroller>
  );
}
