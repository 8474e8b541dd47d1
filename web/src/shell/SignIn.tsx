import { Field } from "../ui/Fields";
import { Problem } from "../ui/Loaded";
import { Page, Panel } from "../ui/Page";

export function SignIn() {
  const wasRefused = new URLSearchParams(window.location.search).has("refused");
  return (
    <main className="sign-in">
      <Page title="This workbench needs its token" lead="It is the one that apnap serve was given.">
        <Panel>
          <form className="stack" action="/">
            <Field label="Token">
              <input name="token" type="password" required />
            </Field>
            <Problem error={wasRefused ? new Error("That is not the token.") : null} />
            <button type="submit" className="primary">
              Open the workbench
            </button>
          </form>
        </Panel>
      </Page>
    </main>
  );
}
