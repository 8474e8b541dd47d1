import { useState } from "react";
import type { Line } from "../line";
import type { Offer, Play, Prompt, View } from "../wire";

/** A play being put together, and what it waits for. Nothing is sent until it is whole. */
export type Making = { offer: Offer } & (
  | { needs: "way"; offers: Offer[] }
  | { needs: "place" }
  | { needs: "answer"; play: Play; question: Prompt; unpaid?: Play; isAimed: boolean }
  | { needs: "assent"; play: Play; targets: number[] }
);

export const isSame = (one: Offer, other: Offer) =>
  one.card === other.card && one.verb === other.verb && one.way === other.way;

export function usePlays(line: Line, view: View, autoPay: boolean) {
  const [making, setMaking] = useState<Making>();
  if (making && !view.offers.some((each) => isSame(each, making.offer))) setMaking(undefined);

  function drop() {
    line.dropDraft();
    setMaking(undefined);
  }

  function send(play: Play) {
    line.command(play);
    drop();
  }

  /** A lone legal target is taken without a question, so it is shown before the play is sent. */
  function draft(offer: Offer, asked: Play, isAimed = false, unpaid?: Play) {
    line.draft(asked, (reply) => {
      if (!reply) return drop();
      const { question, targets, answers } = reply;
      const play = { ...asked, answers };
      if (question) {
        const before = question.is_payment ? (unpaid ?? asked) : undefined;
        setMaking({ offer, needs: "answer", play, question, isAimed, unpaid: before });
      } else if (targets.length > 0 && !isAimed)
        setMaking({ offer, needs: "assent", play, targets });
      else send(play);
    });
  }

  function place(offer: Offer, hex?: number) {
    const { card, verb, way } = offer;
    draft(offer, { kind: "play", card, verb, way, hex, answers: [], auto_pay: autoPay });
  }

  function begin(offers: Offer[]) {
    const [offer] = offers;
    drop();
    if (!offer) return;
    if (offers.length > 1) setMaking({ offer, needs: "way", offers });
    else if (offer.needs_place) setMaking({ offer, needs: "place" });
    else place(offer);
  }

  function answer(option: number) {
    if (making?.needs !== "answer") return;
    const { offer, play, question, isAimed, unpaid } = making;
    const aims = !question.is_payment && question.options.some((each) => each.id !== null);
    draft(offer, { ...play, answers: [...play.answers, option] }, isAimed || aims, unpaid);
  }

  function payForMe() {
    if (making?.needs !== "answer" || !making.unpaid) return;
    draft(making.offer, { ...making.unpaid, auto_pay: true }, making.isAimed);
  }

  return { making, begin, place, answer, payForMe, send, drop };
}
