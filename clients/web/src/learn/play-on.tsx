import { useMemo, useState } from "preact/hooks";
import type { Table } from "#v1/table";
import { LevelField } from "../lobby/levels";
import { NameField } from "../lobby/name";
import { host } from "../lobby/table-form";
import { botLevel, newSecret } from "../storage";
import { Button } from "../ui/button";
import { Form, Select } from "../ui/fields";

/** Starts a practice game against bots, from a moment of a finished one. */
export function PlayOn({ table, step, ...start }: { table: Table; seat: number; step: number }) {
  const [seat, setSeat] = useState(start.seat);
  const requestId = useMemo(newSecret, []);
  const create = () =>
    host({
      position: { game: { case: "tableId", value: table.id }, step, seat },
      bots: table.seats.slice(1).map(() => botLevel.peek()),
      private: true,
      requestId,
    });
  return (
    <Form onSubmit={create}>
      <p class="quiet">
        The cards lie as they did, and bots take the other seats. It counts in no standings.
      </p>
      <NameField />
      <Select
        label="In the seat of"
        value={seat}
        options={table.seats.map(({ number, name }) => [number, name])}
        onChange={setSeat}
      />
      <LevelField game={table.game} />
      <Button look="primary">Play</Button>
    </Form>
  );
}
