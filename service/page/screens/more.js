import { viewOf } from "../lib/views.js";
import { muted, voice, VOICES } from "../lib/caller.js";
import { html, useShared } from "../lib/ui.js";
import { Address, Card, Choice, Link, Qr } from "../parts/basics.js";
import { BellTest } from "../parts/bell-test.js";
import { replaysOn } from "../parts/replay.js";

const REPLAYS = [
  [true, "Show them"],
  [false, "No replays"],
];

export function More({ state: { station, game, set_up }, you }) {
  const { table, tables } = station.link;
  const party = table || tables.length > 0 || [game, set_up].some((each) => viewOf(each?.game).linksTables);
  const [chosen, off] = [useShared(voice), useShared(muted)];
  function choose(option) {
    muted.set(option === null);
    if (option) voice.set(option);
  }
  return html`
    <h1>More</h1>
    <div class="columns">
      <${Card} title="Go to">
        <div class="people-grid">
          <${Link} icon="book" href="#rules">Rules<//>
          <${Link} icon="list" href="#log">Log<//>
          <${Link} icon="die" href="#try">Try my dice<//>
          <${Link} icon="camera" href="#camera">Camera<//>
          <${Link} icon="bell" href="#buttons">Buttons<//>
          <${Link} icon="phone" href=${you.camera ? "#phone-camera" : "#phone-cameras"}>${you.camera ? "This camera" : "Phone cameras"}<//>
          ${party && html`<${Link} icon="link" href="#link">Linked tables<//>`}
          <${Link} icon="power" href="#station">Station<//>
          <${Link} icon="flag" href="#start">Set-up guide<//>
        </div>
      <//>
      <${Card} title="Sound">
        <${Choice} label="On this screen" options=${[...Object.entries(VOICES), [null, "Muted"]]} value=${off ? null : chosen} onChange=${choose} />
        <${BellTest} />
      <//>
      <${Card} title="Replays">
        <${Choice} label="Of close calls and big rolls, on this screen" options=${REPLAYS} value=${useShared(replaysOn)} onChange=${(on) => replaysOn.set(on)} />
      <//>
      <${Card} title="Invite a phone">
        <p class="invitation">
          <${Qr} station=${station} path="play" label="QR code to join with a phone" />
          <span><b>Scan to join</b><${Address} station=${station} /></span>
        </p>
      <//>
    </div>
  `;
}
