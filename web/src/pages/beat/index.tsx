import { Route, Switch } from "wouter";
import { NoSuchPage } from "../../ui/Page";
import { Invitation } from "./Invitation";
import { Lobby } from "./Lobby";
import { ReplayPage } from "./ReplayPage";
import { SeatPage } from "./SeatPage";
import "./beat.css";

export default function WarBeat() {
  return (
    <Switch>
      <Route path="/beat" component={Lobby} />
      <Route path="/beat/play/invitation/:code">{({ code }) => <Invitation code={code} />}</Route>
      <Route path="/beat/play/replay/:id">
        {({ id }) => <ReplayPage key={id} id={Number(id)} />}
      </Route>
      <Route path="/beat/play/:key">{({ key }) => <SeatPage key={key} secret={key} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
