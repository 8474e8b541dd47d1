import type { ReactNode } from "react";
import { Symbols } from "../../../cards/Mana";
import { plural } from "../../../ui/words";
import { type Line, useTick } from "../line";
import { hasCombat, ownUnits, titleOf } from "../things";
import type { Prompt, Pulse, View } from "../wire";
import { usePointing } from "./Inspector";
import type { Orders } from "./orders";
import { secondsOf } from "./Timer";

interface Props {
  line: Line;
  view: View;
  pulse: Pulse;
  orders: Orders;
}

/** What the player is being asked, or else what they can do now. */
export function PromptBar(props: Props) {
  const { view, orders } = props;
  const { plays, question, selected } = orders;
  const { making } = plays;
  const isAsking = Boolean(making || question);
  const canHold = selected.length > 0 && view.timing.phase === "open" && !view.ending;
  let text = hintFor(view, orders);
  let buttons: ReactNode = canHold && <Choice label="Hold" act={orders.hold} />;
  if (question) {
    text = question.prompt;
    buttons = <Options {...props} question={question} />;
  } else if (making?.needs === "way") {
    text = "How will you play it?";
    buttons = making.offers.map((offer) => (
      <Choice
        key={`${offer.verb} ${offer.way}`}
        label={offer.label}
        act={() => plays.begin([offer])}
      />
    ));
  } else if (making?.needs === "place") {
    text = `${making.offer.label}: choose a lit hex.`;
    buttons = <Choice label="Anywhere" act={() => plays.place(making.offer)} />;
  } else if (making?.needs === "assent") {
    text = `${making.offer.label}, on ${making.targets.map((id) => titleOf(view, id)).join(" and ")}?`;
    buttons = <Choice label="Confirm" act={() => plays.send(making.play)} isSuggested />;
  }
  return (
    <div className="beat-bar">
      <section className={isAsking ? "beat-prompt asking" : "beat-prompt"} aria-label="Prompt">
        <p title={question?.text}>
          <Symbols text={text} />
        </p>
        {buttons}
        {making && <Choice label="Cancel" act={plays.drop} />}
      </section>
    </div>
  );
}

function hintFor(view: View, { selected }: Orders) {
  const { phase } = view.timing;
  if (view.ending) return "";
  if (phase === "damage") return "Damage lands, first strike first.";
  if (phase !== "open" && !hasCombat(view))
    return "Nobody attacked. Ready hurries to the next beat.";
  if (phase === "tricks") return "Blocks are locked. Last chance for instants.";
  if (phase === "blocks") {
    const canBlock = ownUnits(view).some((each) => each.unit?.plan?.can_block.length);
    return canBlock ? "Click a ringed unit to change its block." : "None of your units can block.";
  }
  if (selected.length === 0) return "Play a card, or select units and give them orders.";
  return `${plural(selected.length, "unit")} selected: click a hex to march, or a foe to attack.`;
}

function Options({ line, pulse, orders, question }: Props & { question: Prompt }) {
  const pointing = usePointing();
  const tick = useTick(line);
  return (
    <>
      {question.options.map(({ answer, label, face, id }) => (
        <Choice
          key={answer}
          label={label}
          act={() => orders.answer(answer)}
          isSuggested={question.due !== null && answer === question.suggested}
          {...pointing(face, id)}
        />
      ))}
      {question.is_payment && orders.plays.making && (
        <Choice label="Tap for me" act={orders.plays.payForMe} isSuggested />
      )}
      {question.due !== null && (
        <span className="warn" role="timer">
          {secondsOf(question.due - tick, pulse).toFixed(1)} s
        </span>
      )}
    </>
  );
}

type ChoiceProps = { label: string; act: () => void; isSuggested?: boolean };

function Choice({ label, act, isSuggested, ...rest }: ChoiceProps) {
  return (
    <button type="button" className={isSuggested ? "primary" : ""} onClick={act} {...rest}>
      <span>
        <Symbols text={label} />
      </span>
    </button>
  );
}
