import { type ReactNode, useEffect, useId, useRef } from "react";
import { Link } from "wouter";
import { Icon } from "./Icon";

interface PageProps {
  title: string;
  lead?: ReactNode;
  back?: [path: string, title: string];
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, lead, back, actions, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${title} · apnap`;
  }, [title]);
  // The keyboard and a screen reader start at a new page's title.
  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div className="stack loose">
      <header className="row apart">
        <div className="stack tight">
          {back && (
            <Link className="back" href={back[0]}>
              <Icon name="back" size={14} />
              {back[1]}
            </Link>
          )}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {lead && <div className="muted">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface PanelProps {
  title?: string;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, actions, className = "", children }: PanelProps) {
  const id = useId();
  return (
    <section className={`panel stack ${className}`} aria-labelledby={title && id}>
      {title && (
        <div className="row apart">
          <h2 id={id}>{title}</h2>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}

/** An area that scrolls, which the keyboard must be able to reach. */
export function Scroll({ label, ...rest }: { label: string } & React.ComponentProps<"section">) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
      tabIndex={0}
      {...rest}
      className={`scroll ${rest.className ?? ""}`}
    />
  );
}

export function NoSuchPage() {
  return <Page title="There is no such page" back={["/decks", "Decks"]} />;
}
