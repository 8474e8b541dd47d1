import { Route, Switch } from "wouter";
import { NoSuchPage } from "../../ui/Page";
import { Results } from "./Results";
import { Setup } from "./Setup";
import "./matches.css";

export default function Matches() {
  return (
    <Switch>
      <Route path="/matches" component={Setup} />
      <Route path="/matches/:id">{({ id }) => <Results key={id} id={Number(id)} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
