import { playerName } from "../storage";
import { setter, TextField } from "../ui/fields";

export function NameField() {
  return (
    <TextField
      label="Your name"
      value={playerName.value}
      onChange={setter(playerName)}
      autocomplete="nickname"
      pattern=".*\S.*"
      required
      first={!playerName.peek()}
    />
  );
}
