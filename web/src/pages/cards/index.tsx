import { useAbout } from "../../api/common";
import { Gallery } from "../../cards/Gallery";
import { Search } from "../../cards/Search";
import { Page, Panel } from "../../ui/Page";

export default function Cards() {
  const lead = useAbout().data?.has_forge ? (
    "Every card in the pool, and whether the engine plays it."
  ) : (
    <>
      This is the starter pool. <code>apnap cards fetch</code> brings all of Forge's cards.
    </>
  );
  return (
    <Page title="Cards" lead={lead}>
      <Panel>
        <Search isEager>{(cards) => <Gallery lines={cards.map((card) => ({ card }))} />}</Search>
      </Panel>
    </Page>
  );
}
