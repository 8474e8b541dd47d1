import { Route, Switch } from "wouter";
import { NoSuchPage } from "../../ui/Page";
import { DeckPage } from "./DeckPage";
import { Shelf } from "./Shelf";
import "./decks.css";

export default function Decks() {
  return (
    <Switch>
      <Route path="/decks" component={Shelf} />
      <Route path="/decks/:id">{({ id }) => <DeckPage key={id} id={id} />}</Route>
      <Route component={NoSuchPage} />
    </Switch>
  );
}
