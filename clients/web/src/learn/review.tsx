import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { ReviewResponse_Decision as Decision, ReviewResponse } from "#v1/coach_service";
import { Rated } from "../live/hint";
import { coach } from "../net/calls";
import type { CallError } from "../net/errors";
import { follow } from "../net/streams";
import { go, href } from "../routes";
import { Button } from "../ui/button";
import { Sentence } from "../ui/prose";
import { DeadEnd, Screen, Spinner } from "../ui/screen";
import { percent } from "../ui/words";
import { RematchBanner, wayBack } from "./rematch-banner";

/** Kept, since it takes a while to make, and the replay shows its findings. */
export const lastReview = signal<
  { tableId: string; seat: number; findings: ReviewResponse } | undefined
>(undefined);

export function ReviewScreen({ tableId, seat }: { tableId: string; seat: number }) {
  const [refusal, setRefusal] = useState<CallError>();
  const last = lastReview.value;
  const findings = last?.tableId === tableId && last.seat === seat ? last.findings : undefined;
  useEffect(() => {
    if (findings?.complete) return;
    return follow(coach.review, {
      request: () => ({ tableId, seat }),
      message(findings) {
        lastReview.value = { tableId, seat, findings };
      },
      ended: setRefusal,
      quiet: true,
    });
  }, []);
  if (refusal) return <DeadEnd title="No review" text={refusal.message} />;
  const link = (decision: Decision) => href("replay", tableId, seat, decision.step);
  const judged = findings?.decisions.filter((decision) => decision.played) ?? [];
  const mistakes = findings?.mistakes.flatMap((index) => findings.decisions[index] ?? []) ?? [];
  return (
    <Screen title="Review" back={wayBack()} banners={<RematchBanner />}>
      <section class="box reading">
        <h2>Chance to win</h2>
        {findings && <Graph findings={findings} open={(decision) => go(link(decision))} />}
        {!findings?.complete && (
          <Spinner
            text={
              findings
                ? `Judged ${judged.length} of ${findings.decisions.length} decisions…`
                : "Thinking…"
            }
          />
        )}
        {findings?.complete && (
          <h2>{mistakes.length ? "The costliest decisions" : "No clear mistake"}</h2>
        )}
        {mistakes.map((decision) => (
          <a class="finding" href={link(decision)}>
            <Finding decision={decision} />
          </a>
        ))}
        <details open={findings?.complete && !mistakes.length}>
          <summary>Every decision</summary>
          <ol class="rows">
            {judged.map((decision) => (
              <li>
                <a class="grow" href={link(decision)}>
                  <Sentence text={decision.played?.label ?? ""} />
                  <small>{[decision.label, decision.grade].filter(Boolean).join(" · ")}</small>
                </a>
                <b>{percent(decision.played?.chance ?? 0)}</b>
              </li>
            ))}
          </ol>
        </details>
        <details>
          <summary>How decisions are judged</summary>
          <p>{findings?.method}</p>
        </details>
        <Button href={href("replay", tableId, seat)}>Replay the game</Button>
      </section>
    </Screen>
  );
}

export function Finding({
  decision: { label, grade, played, best, remark },
}: {
  decision: Decision;
}) {
  return (
    <>
      <p>
        {grade && <span class={`grade ${grade.toLowerCase()}`}>{grade}</span>}{" "}
        <span class="quiet">{label}</span>
      </p>
      {played && (
        <div class="rated">
          <Rated
            option={{ ...played, label: `Played: ${played.label}`, reason: grade ? "" : remark }}
          />
        </div>
      )}
      {best && grade && (
        <div class="rated better">
          <Rated option={{ ...best, label: `Better: ${best.label}` }} />
        </div>
      )}
    </>
  );
}

function Graph({
  findings,
  open,
}: {
  findings: ReviewResponse;
  open: (decision: Decision) => void;
}) {
  const { decisions, evenChance, finalChance, complete } = findings;
  const x = (index: number) => (100 * index) / Math.max(decisions.length, 1);
  const y = (chance: number) => 100 - 100 * chance;
  const points = decisions.flatMap(({ best }, index) => (best ? [[x(index), y(best.chance)]] : []));
  if (complete) points.push([100, y(finalChance)]);
  const line = points.join(" ");
  const ends = [points.at(-1)?.[0] ?? 0, 100, points[0]?.[0] ?? 0, 100];
  const chances = decisions.flatMap(({ best }) => best?.chance ?? []);
  const summary = chances.length
    ? `From ${percent(chances[0] ?? 0)}, between ${percent(Math.min(...chances))} and ${percent(Math.max(...chances))}`
    : "Not yet judged";
  function touch(event: MouseEvent) {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const index = Math.round(((event.clientX - box.left) / box.width) * decisions.length);
    const decision = decisions[Math.min(index, decisions.length - 1)];
    if (decision) open(decision);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list below has a link for each decision
    <svg class="graph" role="img" aria-label={summary} onClick={touch}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`${line} ${ends}`} />
        <path d={`M0 ${y(evenChance)}H100`} />
        <polyline points={line} />
      </svg>
      <text x="6" y="16">
        100%
      </text>
      <text x="6" y={`${y(evenChance)}%`} dy="-5">
        {percent(evenChance)}
      </text>
      {decisions.map(
        ({ best, grade }, index) =>
          grade &&
          best && (
            <circle
              class={grade.toLowerCase()}
              cx={`${x(index)}%`}
              cy={`${y(best.chance)}%`}
              r="5"
            />
          ),
      )}
    </svg>
  );
}
