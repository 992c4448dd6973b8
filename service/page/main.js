// The page: a bar, one screen chosen by the address, and what may appear over any screen.

import "./games/index.js";
import { viewOf } from "./lib/views.js";
import { post } from "./lib/api.js";
import { calls, startCaller } from "./lib/caller.js";
import { connection, ONE_TABLE, shownSetUp, state, stayLive, you } from "./lib/live.js";
import { route } from "./lib/route.js";
import { ignoreStrayTaps } from "./lib/taps.js";
import { html, render, useEffect, useErrorBoundary, useLayoutEffect, useRef, useShared } from "./lib/ui.js";
import { Bar, Tabs, Troubles } from "./parts/bar.js";
import { Button, Empty } from "./parts/basics.js";
import { closeDialogs, Dialogs, Toast } from "./parts/dialog.js";
import { Moments } from "./parts/moments.js";
import { PageButtons } from "./parts/page-buttons.js";
import { Filming } from "./phone-camera/filming.js";
import { BecomeHost } from "./screens/become-host.js";
import { Buttons } from "./screens/buttons.js";
import { Camera } from "./screens/camera.js";
import { FirstStart } from "./screens/first-start.js";
import { Groups } from "./screens/groups.js";
import { History } from "./screens/history.js";
import { Host } from "./screens/host.js";
import { Linking } from "./screens/link.js";
import { LinkedTable } from "./screens/linked-table.js";
import { Log } from "./screens/log.js";
import { More } from "./screens/more.js";
import { Names } from "./screens/names.js";
import { NewGame } from "./screens/new-game.js";
import { Paper } from "./screens/paper.js";
import { People } from "./screens/people.js";
import { PhoneCamera } from "./screens/phone-camera.js";
import { PhoneCameras } from "./screens/phone-cameras.js";
import { Play } from "./screens/play.js";
import { Fairness, Records } from "./screens/records.js";
import { Rules } from "./screens/rules.js";
import { Season } from "./screens/season.js";
import { Station } from "./screens/station.js";
import { Story } from "./screens/story.js";
import { Table } from "./screens/table.js";
import { TryDice } from "./screens/try-dice.js";

// Each screen gets `state`, `you`, and `path`: the rest of the address. `tab` is the one it lights.
const SCREENS = new Map(
  Object.entries({
    table: { View: Table, title: "Scores", tab: "table" },
    play: { View: Play, title: "Play", tab: "play" },
    host: { View: Host, title: "Host", tab: "host", hostOnly: true },
    new: { View: NewGame, title: "New game", tab: "host", hostOnly: true },
    people: { View: People, title: "People", tab: "host", hostOnly: true },
    log: { View: Log, title: "Log", tab: "more" },
    history: { View: History, title: "History", tab: "history" },
    story: { View: Story, title: "The story of the game", tab: "history" },
    records: { View: Records, title: "Records", tab: "history" },
    season: { View: Season, title: "Season", tab: "history" },
    groups: { View: Groups, title: "Groups", tab: "history", hostOnly: true },
    names: { View: Names, title: "Names", tab: "history", hostOnly: true },
    fairness: { View: Fairness, title: "Fairness", tab: "history" },
    paper: { View: Paper, title: "A game on paper", tab: "history", hostOnly: true },
    more: { View: More, title: "More", tab: "more" },
    try: { View: TryDice, title: "Try my dice", tab: "more", hostOnly: true },
    rules: { View: Rules, title: "Rules", tab: "more" },
    buttons: { View: Buttons, title: "Buttons", tab: "more", hostOnly: true },
    camera: { View: Camera, title: "Camera", tab: "more", hostOnly: true },
    "phone-cameras": { View: PhoneCameras, title: "Phone cameras", tab: "more", hostOnly: true },
    "phone-camera": { View: PhoneCamera, title: "Phone camera", tab: "more" },
    link: { View: Linking, title: "Linked tables", tab: "more", hostOnly: true },
    start: { View: FirstStart, title: "Set up the station", tab: "more", hostOnly: true },
    station: { View: Station, title: "Station", tab: "more", hostOnly: true },
  }),
);

// A linked table runs no game of its own.
const AT_THE_HEAD = [Play, Host, NewGame, People, Log];

function Page() {
  const [now, me, link, [name, ...path]] = [state, you, connection, route].map(useShared);
  const { View, title, tab, hostOnly } = SCREENS.get(name) ?? SCREENS.get("table");
  const Allowed = hostOnly && !me.host ? BecomeHost : View;
  const Shown = now?.station.link.table && AT_THE_HEAD.includes(Allowed) ? LinkedTable : Allowed;
  const main = useArrival(location.hash, title);
  useEffect(() => {
    if (me.host) post("/station", { type: "offer_date", unix_s: Math.round(Date.now() / 1000) });
  }, [me.host]);

  return html`
    <${Guarded}>
      <${Felt} now=${now} />
      <${Bar} state=${now} link=${link} onTable=${View === Table}><${Tabs} current=${tab} /><//>
      <${Troubles} state=${now} you=${me} link=${link} onTable=${View === Table} />
      ${me.host && now && html`<${PageButtons} seatButtons=${now.station.seat_buttons} />`}
    <//>
    <main ref=${main} tabindex="-1" class=${View === Table ? "whole" : "column"}>
      ${
        now && (!now.partial || ONE_TABLE.includes(name))
          ? html`<${Guarded} key=${name} instead=${html`<${Failed} />`}><${Shown} state=${now} you=${me} path=${path} /><//>`
          : !now && html`<${Empty} title="Looking for the station" />`
      }
    </main>
    <${Guarded}><${Moments} all=${View === Table} /><${Commentary} /><//>
    <${Guarded}><${Filming} state=${now} you=${me} small=${View !== PhoneCamera} /><//>
    <${Guarded}><${Dialogs} /><${Toast} /><//>
  `;
}

/** A new screen starts at its top, and a screen reader starts there too. */
function useArrival(address, title) {
  const main = useRef();
  const first = useRef(address);
  useLayoutEffect(() => {
    document.title = `${title} · dicestation`;
    if (first.current === address) return;
    first.current = null;
    closeDialogs();
    main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address]);
  return main;
}

function Felt({ now }) {
  const setUp = shownSetUp(now);
  const game = setUp ? null : now?.game;
  const felt = viewOf(setUp?.game ?? game?.game).felt(game);
  useLayoutEffect(() => {
    document.documentElement.dataset.felt = felt;
  }, [felt]);
  return null;
}

/** Nobody may be there to reload a TV, so a part that fails takes no other with it, and tries again with the next state. */
function Guarded({ children, instead = null }) {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  useLayoutEffect(() => error && state.follow(retry), [error]);
  return error ? instead : children;
}

const Failed = () =>
  html`<${Empty} title="This screen failed">
    <p>The game is safe, and the screen comes back with the next move.</p>
    <${Button} onClick=${() => location.reload()}>Try again now<//>
  <//>`;

function Commentary() {
  const batch = useShared(calls);
  return html`<div class="unseen" role="log" aria-label="Caller">
    ${batch.map(({ number, text }) => html`<p key=${number}>${text}</p>`)}
  </div>`;
}

startCaller();
stayLive();
ignoreStrayTaps();
render(html`<${Page} />`, document.body);
