import { Suspense } from "react";
import { Redirect, useLocation } from "wouter";
import { Refused } from "../api/client";
import { useAbout } from "../api/common";
import { SECTIONS } from "../pages";
import { Loading } from "../ui/Loaded";
import { NoSuchPage } from "../ui/Page";
import { Boundary } from "./Boundary";
import { Navigation } from "./Navigation";
import { SignIn } from "./SignIn";
import "./shell.css";

export function App() {
  const [location] = useLocation();
  const section = SECTIONS.find(({ path }) => `${location}/`.startsWith(`${path}/`));
  const Pages = section?.Pages ?? NoSuchPage;
  const main = (
    <main id="main" tabIndex={-1}>
      <Boundary resetOn={location}>
        <Suspense fallback={<Loading />}>
          {location === "/" ? <Redirect to="/decks" replace /> : <Pages />}
        </Suspense>
      </Boundary>
    </main>
  );
  const isGuest = section?.guestPath !== undefined && location.startsWith(section.guestPath);
  return isGuest ? main : <Shell>{main}</Shell>;
}

function Shell({ children }: { children: React.ReactNode }) {
  const about = useAbout();
  if (about.error instanceof Refused && about.error.status === 401) return <SignIn />;
  if (!about.isFetched) return <Loading />;
  return (
    <div className="shell">
      <a className="skip button primary" href="#main">
        Skip to the page
      </a>
      <Navigation about={about.data} />
      {children}
    </div>
  );
}
