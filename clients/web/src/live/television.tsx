/** The public view, large, for a screen that the whole room sees. */
import { useMemo } from "preact/hooks";
import type { Table } from "#v1/table";
import { Board } from "../board/board";
import { Log } from "../board/log";
import { Picker } from "../board/picker";
import { stageOf } from "../board/scene";
import { tableTitle } from "../games";
import { Scroller } from "../ui/dialog";
import { Invitation } from "../ui/invitation";

import { Screen } from "../ui/screen";
import { Banners } from "./banners";
import { pauseText, questionAt, Waiting } from "./question";
import { Tally, verdict } from "./result";
import { SeatList } from "./seats";
import type { TableSession } from "./session";

export function Television({ session, table }: { session: TableSession; table: Table }) {
  const picker = useMemo(() => new Picker(async () => {}), [session]);
  const scene = session.scene.value;
  const result = scene?.update.result;
  const news = result ? verdict(table, result) : table.paused && pauseText(table);
  return (
    <div class="television">
      <Screen
        title={tableTitle(table)}
        detail={scene ? stageOf(scene) : `Table ${table.id}`}
        banners={<Banners session={session} />}
        fixed
      >
        {scene ? (
          <>
            <Board scene={scene} picker={picker} question={questionAt(session)}>
              <div class="asked result">
                <h2>{news || <Waiting scene={scene} picker={picker} />}</h2>
                <Tally table={table} />
              </div>
            </Board>
            <aside class="beside">
              <Log scene={scene} />
              <Invitation tableId={table.id} />
            </aside>
          </>
        ) : (
          <div class="gathering">
            <Invitation tableId={table.id} />
            <Scroller class="box" label="Seats">
              <SeatList table={table} />
              <Tally table={table} />
            </Scroller>
          </div>
        )}
      </Screen>
    </div>
  );
}
