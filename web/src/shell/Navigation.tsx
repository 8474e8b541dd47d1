import { useLayoutEffect } from "react";
import { Link, useLocation } from "wouter";
import type { Shapes } from "../api/client";
import { SECTIONS } from "../pages";
import { useRemembered } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import logo from "./logo.svg";

export function Navigation({ about }: { about: Shapes["About"] | undefined }) {
  const [location] = useLocation();
  return (
    <header className="navigation">
      <Link href="/decks" className="brand">
        <img src={logo} alt="" width={28} height={28} />
        apnap
      </Link>
      <nav aria-label="Sections">
        {SECTIONS.map(({ path, title, icon }) => (
          <Link key={path} href={path} aria-current={location.startsWith(path) ? "page" : false}>
            <Icon name={icon} />
            {title}
          </Link>
        ))}
      </nav>
      {about && (
        <p className="provenance">
          Cards: {about.card_data}
          <br />
          apnap {about.version}, {about.is_compiled ? "compiled" : "interpreted and slow"}
        </p>
      )}
      <ThemeSwitch />
    </header>
  );
}

function ThemeSwitch() {
  const [theme, setTheme] = useRemembered("theme", "light dark");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.target.value)}>
      <option value="light dark">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
