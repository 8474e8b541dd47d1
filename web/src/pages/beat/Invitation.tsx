import { useMutation, useQuery } from "@tanstack/react-query";
import { Redirect, useLocation } from "wouter";
import { api, result } from "../../api/client";
import { Form } from "../../ui/Form";
import { Loaded } from "../../ui/Loaded";
import { Page, Panel } from "../../ui/Page";
import { keepKey, keyFor, seatPath } from "./keys";

const ROUTE = "/api/guest/beat/invitations/{invitation}";

/** It takes a click to use it up, so that a preview of the link does not. */
export function Invitation({ code }: { code: string }) {
  const [, navigate] = useLocation();
  const taken = keyFor(code);
  const at = { params: { path: { invitation: code } } };
  const query = useQuery({
    queryKey: ["beat-invitation", code],
    queryFn: () => result(api.GET(ROUTE, at)),
    enabled: !taken,
  });
  const accept = useMutation({
    mutationFn: () => result(api.POST(ROUTE, at)),
    onSuccess: ({ key }) => {
      keepKey(code, key);
      navigate(seatPath(key), { replace: true });
    },
  });
  if (taken) return <Redirect to={seatPath(taken)} replace />;
  return (
    <div className="beat-invitation">
      <Page title="War Beat" lead="You are invited to a match of Magic in real time.">
        <Loaded query={query}>
          {({ names }) => (
            <Panel title={`You play ${names[1]}, against ${names[0]}`}>
              <Form action="Take the seat" sending={accept} onSubmit={accept.mutate}>
                <p>
                  Click a card, then a lit hex, to play it. Click a unit, then a hex or a foe, to
                  march or attack. Attacks are secret until they are revealed, once a beat. Bring
                  the red Nexus to 0 life to win.
                </p>
                <p className="muted">The match starts three seconds after you sit down.</p>
              </Form>
            </Panel>
          )}
        </Loaded>
      </Page>
    </div>
  );
}
