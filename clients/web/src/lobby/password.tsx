import { useState } from "preact/hooks";
import { RefusalReason } from "#v1/refusal";
import { call, lobby, locked } from "../net/calls";
import { CallError } from "../net/errors";
import { password } from "../storage";
import { Button } from "../ui/button";
import { Form, TextField } from "../ui/fields";
import { Screen } from "../ui/screen";

export function PasswordScreen() {
  const [typed, setTyped] = useState("");
  async function enter() {
    // No header can hold anything else, and so no server's password does.
    if (!/^[ -~]*$/.test(typed)) throw new CallError("That is not the password.");
    password.value = typed.trim();
    await call(lobby.listGames, {}).catch((error: CallError) => {
      const wrong = error.reason === RefusalReason.BAD_PASSWORD;
      throw wrong ? new CallError("That is not the password.") : error;
    });
    locked.value = false;
  }
  return (
    <Screen title="Battle Table" back={false}>
      <section class="box narrow">
        <h2>This server has a password</h2>
        <Form onSubmit={enter}>
          <TextField label="Password" value={typed} onChange={setTyped} secret required />
          <Button look="primary">Enter</Button>
        </Form>
      </section>
    </Screen>
  );
}
