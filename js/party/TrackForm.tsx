import { TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";

/** Puts a kind of points that the rule does not use on every sheet. */
export function TrackForm({ form }: { form: OpenForm }) {
  const commands = useCommands();
  const [{ title = "" }, edit] = editsOf<{ title: string }>(form);
  return (
    <Panel
      label="Track points"
      action="Track"
      {...{ form, commands }}
      onSubmit={() => commands.run("track_points", { title })}
    >
      <TextField
        label="Name of the points"
        size="wide"
        placeholder="Stress, say"
        value={title}
        invalid={commands.problem?.field === "kind"}
        onInput={(title) => edit({ title })}
      />
    </Panel>
  );
}
