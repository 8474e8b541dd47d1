import type { Shapes } from "../../api/client";
import { Legend } from "../../charts/Bars";
import { Plot } from "../../charts/Plot";
import { Panel } from "../../ui/Page";
import { capital, percent, span } from "../../ui/words";

export const COLORS = { possible: "var(--accent)", achievable: "var(--second)" };

const WIDEST_BAR = 34;

export function ByTurn({ turns }: { turns: Shapes["Turn"][] }) {
  const series = (["possible", "achievable"] as const).filter((name) => turns[0]?.rates[name]);
  const first = turns[0]?.turn ?? 0;
  const label = turns
    .map(
      ({ turn, rates }) =>
        `By turn ${turn}: ${series.map((name) => `${percent(rates[name]?.rate)} ${name}`).join(", ")}`,
    )
    .join(". ");
  return (
    <Panel
      title="By turn"
      actions={<Legend entries={series.map((name) => [capital(name), COLORS[name]])} />}
    >
      <Plot
        label={label}
        height={220}
        from={first - 0.5}
        to={first + turns.length - 0.5}
        ticks={turns.map(({ turn }) => [turn, `T${turn}`])}
      >
        {({ x, y }) => {
          const width = Math.min(WIDEST_BAR, (x(1) - x(0)) * 0.35);
          return turns.flatMap(({ turn, rates }) =>
            series.map((name, place) => {
              const rate = rates[name]?.rate ?? 0;
              const [low = 0, high = 0] = rates[name]?.interval ?? [];
              const middle = x(turn) + (place - (series.length - 1) / 2) * (width + 3);
              const cap = (end: number) => `M${middle - 4} ${y(end)}h8`;
              return (
                <g key={`${turn} ${name}`}>
                  <title>{`${capital(name)} by turn ${turn}: ${percent(rate)} (${span([low, high])})`}</title>
                  <rect
                    x={middle - width / 2}
                    y={y(rate)}
                    width={width}
                    height={y(0) - y(rate)}
                    rx={2}
                    fill={COLORS[name]}
                    opacity={0.75}
                  />
                  <path
                    d={`M${middle} ${y(low)}V${y(high)}${cap(low)}${cap(high)}`}
                    stroke="var(--ink)"
                    strokeWidth={1.3}
                  />
                  {width >= 26 && (
                    <text
                      x={middle}
                      y={high > 0.9 ? y(low) + 14 : y(high) - 5}
                      textAnchor="middle"
                      style={high > 0.9 ? { fill: "var(--on-accent)" } : {}}
                    >
                      {percent(rate, 0)}
                    </text>
                  )}
                </g>
              );
            }),
          );
        }}
      </Plot>
    </Panel>
  );
}
