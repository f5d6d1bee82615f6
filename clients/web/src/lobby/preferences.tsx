import { sortByColour, sound, theme } from "../storage";
import { Segments, Switch, setter } from "../ui/fields";

export function Preferences() {
  return (
    <div class="form">
      <Segments
        label="Theme"
        value={theme.value}
        onChange={setter(theme)}
        options={[
          ["auto", "As my device"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
      />
      <Switch label="Sound and vibration" value={sound.value} onChange={setter(sound)} />
      <Switch
        label="Sort my hand by colour or suit"
        value={sortByColour.value}
        onChange={setter(sortByColour)}
      />
    </div>
  );
}
