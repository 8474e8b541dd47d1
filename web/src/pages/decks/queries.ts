import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, queries, refresh, result, type Shapes } from "../../api/client";

export type Deck = Shapes["Deck"];
export type Zone = Shapes["DeckLine"]["zone"];
export type Change = (changes: Shapes["Change"][]) => void;

export const ZONES: Record<Zone, string> = {
  commanders: "Commander",
  main: "Main deck",
  sideboard: "Sideboard",
  maybeboard: "Maybeboard",
};

export const at = (deck: string) => ({ params: { path: { deck } } });

export function useDeck(id: string) {
  return useQuery({
    queryKey: ["deck", id],
    queryFn: () => result(api.GET("/api/decks/{deck}", at(id))),
  });
}

export function useCheck(id: string) {
  return useQuery({
    queryKey: ["deck", id, "check"],
    queryFn: () => result(api.GET("/api/decks/{deck}/check", at(id))),
  });
}

/** The reader's doubts about a list that has just been read. */
export function useNotes(id: string) {
  return useQuery({ queryKey: ["notes", id], queryFn: (): string[] => [], enabled: false }).data;
}

function saved(deck: Shapes["SavedDeck"]) {
  queries.setQueryData(["notes", deck.id], deck.notes);
  refresh("decks");
  refresh("deck", deck.id);
}

/** Edits of one deck are sent one after another, so that quick clicks all count. */
export function useEdit<Asked>(id: string, edit: (asked: Asked) => Promise<Shapes["SavedDeck"]>) {
  return useMutation({ mutationFn: edit, onSuccess: saved, scope: { id: `deck ${id}` } });
}

export function useChanges(id: string) {
  return useEdit(id, (body: Shapes["Changes"]) =>
    result(api.PATCH("/api/decks/{deck}", { ...at(id), body })),
  );
}

/** Makes a deck, and goes to it. */
export function useNewDeck<Asked = void>(make: (asked: Asked) => Promise<Shapes["SavedDeck"]>) {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: make,
    onSuccess: (deck) => {
      saved(deck);
      navigate(`/decks/${deck.id}`);
    },
  });
}
