// Shows each scene's computed run at one moment. Without this script the page shows how the chats end.
"use strict";

const articles = [...document.querySelectorAll("article")];
const dataOf = (article) => JSON.parse(article.querySelector("script").textContent);
const words = articles.length ? dataOf(articles[0]).words : {};

const seconds = (ms) => words.seconds.replace("%", (ms / 1000).toFixed(1));

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Bubble {
  constructor(element, { sent, deleted, posted, changes }) {
    Object.assign(this, { element, sent, deleted: deleted ?? Infinity, posted: posted ?? Infinity, changes });
    this.applied = 0;
    this.html = "";
  }

  // Returns whether anything changed.
  show(ms) {
    const hidden = ms < this.sent || ms >= this.deleted;
    const toggled = this.element.hidden !== hidden;
    if (toggled) this.element.hidden = hidden;
    const due = hidden ? this.applied : this.changes.filter(([t]) => t <= ms).length;
    if (!hidden) setText(this.element.querySelector("time"), this.stamp(ms, this.changes[due - 1]?.[0]));
    if (due === this.applied) return toggled;
    for (const [, kept, added] of this.changes.slice(due < this.applied ? 0 : this.applied, due)) {
      this.html = this.html.slice(0, kept) + added;
    }
    this.applied = due;
    this.element.querySelector(".text").innerHTML = this.html;
    return true;
  }

  stamp(ms, changed) {
    if (ms < this.posted) return words.draft;
    return changed > this.posted ? words.edited.replace("%", seconds(changed)) : seconds(this.posted);
  }
}

class Chat {
  constructor(element, { messages, statuses, typing }) {
    Object.assign(this, { element, statuses, spans: typing });
    const elements = element.querySelectorAll(".bot");
    this.bubbles = messages.map((message, index) => new Bubble(elements[index], message));
    this.typing = element.querySelector(".typing");
  }

  show(ms) {
    // Whoever has scrolled up is reading, and is left there.
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const follows = !this.shown || scrollHeight - scrollTop - clientHeight < 24;
    const changed = this.bubbles.filter((bubble) => bubble.show(ms)).length > 0;
    const status = this.statuses.filter(([t]) => t <= ms).pop()?.[1] ?? "";
    this.typing.hidden = !status && !this.spans.some(([from, to]) => from <= ms && ms < to);
    setText(this.typing.lastChild, status);
    if (follows) this.element.scrollTop = this.element.scrollHeight;
    if (changed || !this.shown) this.offerWideParts();
    this.shown = true;
  }

  offerWideParts() {
    for (const part of this.element.querySelectorAll("table, pre")) {
      if (part.scrollWidth > part.clientWidth) part.tabIndex = 0;
    }
  }
}

class Player {
  constructor(article) {
    const data = dataOf(article);
    for (const name of ["play", "restart", "scrub", "speed", "now", "track", "playhead", "transport"]) {
      this[name] = article.querySelector(`.${name}`);
    }
    Object.assign(this, { article, end: data.end, ms: 0, frame: null, begun: false });
    this.chats = [...article.querySelectorAll(".chat")].map((each, i) => new Chat(each, data.chats[i]));
    this.transport.hidden = this.playhead.hidden = false;
    this.listen();
    this.pause();
    this.seek(this.end);
  }

  listen() {
    this.play.addEventListener("click", () => this.toggle());
    this.restart.addEventListener("click", () => {
      this.seek(0);
      this.start();
    });
    // A range input rounds its value, so its last position may fall just short of the end.
    this.scrub.addEventListener("input", () => this.hold(Math.round(this.scrub.value)));
    const plots = this.track.parentElement;
    plots.addEventListener("click", (event) => this.holdAtPointer(event));
    plots.addEventListener("pointermove", (event) => event.buttons && this.holdAtPointer(event));
  }

  seek(ms) {
    this.ms = Math.min(Math.max(ms, 0), this.end);
    for (const chat of this.chats) chat.show(this.ms);
    this.scrub.value = this.ms;
    this.scrub.setAttribute("aria-valuetext", seconds(this.ms));
    setText(this.now, seconds(this.ms));
    this.playhead.style.left = `${(100 * this.ms) / this.end}%`;
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    setText(this.play, words.play);
  }

  start() {
    this.hold(this.ms < this.end ? this.ms : 0);
    setText(this.play, words.pause);
    let before = null;
    const advance = (time) => {
      // A hidden tab gets no frames; it goes on from where it was left.
      this.seek(this.ms + Math.min(time - (before ?? time), 500) * this.speed.value);
      before = time;
      if (this.ms < this.end) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
  }

  toggle() {
    if (this.frame === null) this.start();
    else this.pause();
  }

  hold(ms) {
    this.begun = true;
    this.waiting = false;
    this.pause();
    this.seek(ms);
  }

  // One that is scrolled out of sight waits, and goes on when it is back.
  follow(isSeen) {
    if (isSeen && this.waiting) this.start();
    else if (!isSeen && this.frame !== null) {
      this.pause();
      this.waiting = true;
    }
  }

  holdAtPointer(event) {
    const box = this.track.getBoundingClientRect();
    if (event.clientX >= box.left) this.hold(((event.clientX - box.left) / box.width) * this.end);
  }
}

const players = articles.map((article) => new Player(article));

// How much of a scene's chats is on the screen, from 0 to 1.
function shareSeen({ article }) {
  const { top, bottom, height } = article.querySelector(".panes").getBoundingClientRect();
  return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
}

function inView() {
  const shares = players.map(shareSeen);
  return players[shares.indexOf(Math.max(0.01, ...shares))];
}

// A scene plays when it is first reached.
function begin() {
  const player = inView();
  const isWanted = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (player && !player.begun && isWanted && shareSeen(player) > 0.4) player.start();
}

let resting = null;
document.addEventListener("scroll", () => {
  for (const player of players) player.follow(shareSeen(player) > 0.15);
  clearTimeout(resting);
  resting = setTimeout(begin, 150);
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  // A scene with the focus takes the keys, unless the focus is on a part that was scrolled away.
  const { top, bottom } = event.target.getBoundingClientRect();
  const focused = players.find(({ article }) => article.contains(event.target));
  const isHeld = event.target.matches(".scrub") || (bottom > 0 && top < innerHeight);
  const player = (isHeld && focused) || inView();
  if (!player || (event.key !== " " && event.target.matches("table, pre"))) return;
  if (event.key === " " && !event.target.closest("button, summary")) player.toggle();
  else if (event.key === "ArrowLeft") player.hold(player.ms - 1000);
  else if (event.key === "ArrowRight") player.hold(player.ms + 1000);
  else return;
  event.preventDefault();
});
begin();
