import { useState } from "preact/hooks";
import type { RecordSummary } from "#v1/lobby_service";
import { tableTitle } from "../games";
import { call, lobby } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { href } from "../routes";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import { Pending, Screen } from "../ui/screen";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function PastGames() {
  return (
    <Screen title="Past games">
      <section class="box narrow">
        <Page pageToken="" />
      </section>
    </Screen>
  );
}

function Page({ pageToken }: { pageToken: string }) {
  const loaded = useLoaded(() => call(lobby.listRecords, { pageSize: 30, pageToken }), pageToken);
  const [more, setMore] = useState(false);
  if (!loaded.value) return <Pending of={loaded} />;
  const { records, nextPageToken } = loaded.value;
  if (!records.length && !pageToken) return <p class="quiet">No game has been finished yet.</p>;
  return (
    <>
      <ul class="rows">
        {records.map((record) => (
          <Row record={record} />
        ))}
      </ul>
      {more && <Page pageToken={nextPageToken} />}
      {!more && nextPageToken && <Button onClick={() => setMore(true)}>Older games</Button>}
    </>
  );
}

function Row({ record }: { record: RecordSummary }) {
  const notes = [
    WHEN.format(Number(record.finishTime?.seconds ?? 0) * 1000),
    record.resignedSeat !== undefined && "resigned",
    record.practice && "practice",
  ];
  return (
    <li>
      <span class="grow">
        <bdi class="strong">{tableTitle(record)}</bdi>
        <span class="tally">
          {record.names.map((name, seat) => (
            <span>
              {record.winningSeats.includes(seat) && <Icon name="crown" label="winner" />}{" "}
              <bdi>{name}</bdi> <b>{record.scores[seat]}</b>
            </span>
          ))}
        </span>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </span>
      <Button href={href("replay", record.tableId)}>Replay</Button>
    </li>
  );
}
