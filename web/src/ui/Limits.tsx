/** The card data under which a verdict holds, and where a card's model departs from paper. */
export function Limits({ limits }: { limits: Record<string, unknown> }) {
  const models = Object.entries((limits.card_models ?? {}) as Record<string, string[]>);
  return (
    <footer className="muted small">
      {models.map(([name, departures]) => (
        <p key={name}>
          {name}: {departures.join(" ")}
        </p>
      ))}
      <p>{[limits.rules_edition, limits.card_data].filter(Boolean).join(" · ")}</p>
    </footer>
  );
}
