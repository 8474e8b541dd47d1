import { Route, Switch } from "wouter";
import { NoSuchPage } from "../../ui/Page";
import { Results } from "./Results";
import { Setup } from "./Setup";
import "./goldfish.css";

export default function Goldfish() {
  return (
    <Switch>
      <Route path="/goldfish" component={Setup} />
      <Route path="/goldfish/:id">{({ id }) => <Results key={id} id={Number(id)} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
