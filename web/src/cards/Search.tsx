import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, result } from "../api/client";
import { binding, Check, SelectField, TextField } from "../ui/Fields";
import { useSettled } from "../ui/hooks";
import { Loaded } from "../ui/Loaded";
import { plural } from "../ui/words";
import type { Face } from "./Card";
import { ColorPicker } from "./ColorPicker";

const NOTHING = { name: "", text: "", colors: "", mana: "", supported: false };
const MOST_MANA = 7;
const PATIENCE_MILLISECONDS = 2000;
const MANA = Array.from({ length: MOST_MANA + 1 }, (_, value) => {
  return [`${value}`, value === MOST_MANA ? `${value} or more` : `${value}`] as const;
});

interface Props {
  /** Whether there are results before anything is asked. */
  isEager?: boolean;
  children: (cards: Face[]) => ReactNode;
}

export function Search({ isEager = false, children }: Props) {
  const [form, setForm] = useState(NOTHING);
  const bind = binding(form, setForm);
  const { mana, ...asked } = useSettled(form);
  const isAsked = isEager || Boolean(asked.name || asked.text || asked.colors || mana);
  const query = {
    ...asked,
    least_mana: mana ? Number(mana) : undefined,
    most_mana: mana && Number(mana) < MOST_MANA ? Number(mana) : undefined,
  };
  const found = useQuery({
    queryKey: ["cards", query],
    queryFn: ({ signal }) => result(api.GET("/api/cards", { params: { query }, signal })),
    enabled: isAsked,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const isSlow = useSettled(found.isFetching, PATIENCE_MILLISECONDS) && found.isFetching;
  return (
    <>
      <search className="card-search">
        <TextField label="Card name" type="search" maxLength={200} {...bind("name")} />
        <TextField
          label="Type or rules"
          type="search"
          maxLength={200}
          placeholder="goblin haste"
          {...bind("text")}
        />
        <SelectField label="Mana value" choices={[["", "Any"], ...MANA]} {...bind("mana")} />
        <ColorPicker label="Only these colours" letters="WUBRGC" {...bind("colors")} />
        <Check label="Supported" {...bind("supported")} />
      </search>
      {isSlow && (
        <p className="muted small" role="status">
          Still searching. The first search reads every card, which can take half a minute.
        </p>
      )}
      {isAsked && (
        <Loaded query={found}>
          {({ cards, has_more, nearest }) => (
            <>
              <p className="muted small" role="status">
                {has_more ? `The first ${cards.length} cards` : plural(cards.length, "card")}
                {nearest[0] && `. Did you mean ${nearest[0]}?`}
              </p>
              {children(cards)}
            </>
          )}
        </Loaded>
      )}
    </>
  );
}
