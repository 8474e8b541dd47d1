import { Route, Switch } from "wouter";
import { NoSuchPage } from "../../ui/Page";
import { GamePage } from "./GamePage";
import { Library } from "./Library";
import "./games.css";

export default function Games() {
  return (
    <Switch>
      <Route path="/games" component={Library} />
      <Route path="/games/:id">{({ id }) => <GamePage key={id} id={Number(id)} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
