/** Takes what a friend reads aloud: a table's id, or a code for a seat. */
import { useMemo, useState } from "preact/hooks";
import { RefusalReason } from "#v1/refusal";
import { call, lobby, tables } from "../net/calls";
import { asCallError, unreachable } from "../net/errors";
import { follow } from "../net/streams";
import { go, href } from "../routes";
import { newSecret, playerKey, playerName, saveSeat } from "../storage";
import { Button } from "../ui/button";
import { Form, Switch, TextField } from "../ui/fields";
import { NameField } from "./name";

export function CodeForm() {
  const [code, setCode] = useState("");
  const [newcomer, setNewcomer] = useState(false);
  const requestId = useMemo(newSecret, [code]);
  async function enter() {
    let tableId: string | undefined;
    try {
      tableId = (await call(lobby.getTable, { tableId: code.trim() })).table?.id;
    } catch (error) {
      if (asCallError(error).reason !== RefusalReason.UNKNOWN_TABLE) throw error;
    }
    tableId ??= await takeSeat(code, newcomer ? playerName.peek().trim() : "", requestId);
    go(href("table", tableId));
  }
  return (
    <Form onSubmit={enter}>
      <TextField
        label="A seat's code, or a table's id"
        value={code}
        onChange={setCode}
        autocapitalize="characters"
        required
        first
      />
      <Switch label="The seat was not mine before" value={newcomer} onChange={setNewcomer} />
      {newcomer && <NameField />}
      <Button look="primary">Go</Button>
    </Form>
  );
}

/** Saves the seat, and gives its table's id. */
function takeSeat(seatCode: string, name: string, requestId: string): Promise<string> {
  return new Promise((resolve, reject) => {
    let token = "";
    const stop = follow(tables.join, {
      request: () => ({
        seatCode,
        name,
        requestId,
        playerKey: name && playerKey(name),
        sleeps: true,
      }),
      message({ kind }) {
        if (kind.case === "seated") token = kind.value.token;
        const table =
          kind.case === "update" ? kind.value.table : kind.case === "table" && kind.value;
        if (!table) return;
        stop();
        saveSeat(table.id, { token });
        resolve(table.id);
      },
      dropped() {
        stop();
        reject(unreachable());
      },
      ended: (refusal) => reject(refusal ?? unreachable()),
    });
  });
}
