import { drawnParent } from '../../src/archive/drawn-parent.ts';

const PICTURES = 'img, canvas, video, svg, iframe';
const NEVER_SHOWN = /^(script|style|link|meta|noscript|template|title|head)$/;
/** An element that changes at least this often is in motion. */
export const SLOWEST_MOTION_MS = 200;
/** An animation with longer to run times something, such as a slide show, and is left to run. */
const LONGEST_HURRIED_MS = 4000;

interface Motion {
  /** The attribute that changed, or the kind of change to the content. */
  what: string;
  changedAt: number;
  /** Until when another change can be expected, going by the pace so far. */
  expectedUntil: number;
}

/** What a page has done to its elements since the walk began. */
export class Changes {
  /** Elements whose attributes changed, or that were animated. */
  readonly restyled = new Set<Element>();
  /** Elements that gained or lost content. */
  readonly refilled = new Set<Element>();
  /** Elements that may be giving their children other content in place, as a list does with a pool of rows. */
  readonly rewritten = new Set<Element>();
  /** Elements that never come to rest. Nothing waits for them. */
  readonly restless = new Set<Element>();
  /** For each element, the number of calls of `takeChanged` that found it had lost content. */
  readonly losses = new Map<Element, number>();
  readonly added = new WeakSet<Node>();
  /** New content: the elements that were added with some, and those whose text was. */
  readonly arrived = new Set<Element>();
  contentChanges = 0;

  readonly #roots = new Set<Document | ShadowRoot>();
  readonly #motions = new Map<Element, Motion>();
  readonly #versions = new WeakMap<Node, number>();
  readonly #firstRewrittenChild = new WeakMap<Element, Element>();
  readonly #firstClasses = new Map<Element, string[]>();
  readonly #seenAnimations = new WeakSet<Animation>();
  readonly #observer = new MutationObserver((records) => this.#receive(records));
  #unread: [Element, MutationRecord][] = [];
  #next = Promise.withResolvers<void>();
  #version = 0;
  readonly #hurriesAnimations: boolean;

  constructor({ hurriesAnimations = true } = {}) {
    this.#hurriesAnimations = hurriesAnimations;
  }

  watch(root: Document | ShadowRoot): void {
    this.#roots.add(root);
    const everything = { subtree: true, childList: true, characterData: true, attributeOldValue: true };
    this.#observer.observe(root, everything);
  }

  stop(): void {
    this.#observer.disconnect();
  }

  /** A number that grows whenever anything within a node changes. */
  versionOf(node: Node): number {
    return this.#versions.get(node) ?? 0;
  }

  /** Reads the mutations since the last call, and gives the elements that changed. */
  takeChanged(): Element[] {
    const changed = new Map<Element, string>();
    const lost = new Set<Element>();
    this.#version++;
    for (const target of this.#hurriesAnimations ? this.#hurryAnimations() : []) {
      this.restyled.add(target);
      changed.set(target, 'animation');
    }
    this.#receive(this.#observer.takeRecords());
    for (const [target, record] of this.#unread) {
      changed.set(target, record.attributeName ?? record.type);
      if (record.type === 'attributes') this.#noteAttribute(target, record);
      else if (this.#noteContent(target, record)) lost.add(target);
    }
    this.#unread = [];
    for (const element of lost) this.losses.set(element, (this.losses.get(element) ?? 0) + 1);
    for (const [element, what] of changed) this.#noteMotion(element, what);
    return [...changed.keys()];
  }

  /** The elements that now have other classes than when the walk began. */
  reclassed(): Element[] {
    return [...this.#firstClasses]
      .filter(([element, first]) => new Set(element.classList).symmetricDifference(new Set(first)).size > 0)
      .map(([element]) => element);
  }

  /** Whether an element has been changing at a steady pace, and its next change is still due. */
  isAnyInMotion(): boolean {
    const now = performance.now();
    return this.#motions
      .entries()
      .some(([element, { expectedUntil }]) => expectedUntil > now && !this.restless.has(element));
  }

  areUnread(): boolean {
    return this.#unread.length > 0;
  }

  next(): Promise<void> {
    return this.#next.promise;
  }

  /** Once the page is at rest, its next change answers the next scroll, and is no step in a motion. */
  forgetPace(): void {
    this.#motions.clear();
  }

  /** Lets go of the elements that have left the page. */
  forgetRemoved(): void {
    const { restyled, refilled, rewritten, arrived, losses } = this;
    for (const elements of [restyled, refilled, rewritten, arrived, losses, this.#motions, this.#firstClasses])
      for (const element of elements.keys()) if (!element.isConnected) elements.delete(element);
  }

  #receive(records: MutationRecord[]): void {
    for (const record of records) {
      const target = elementAt(record.target);
      if (!target) continue;
      if (this.restless.has(target)) {
        for (const node of record.addedNodes) if (node instanceof Element) this.restless.add(node);
      } else if (isShownChange(record, target)) {
        this.#unread.push([target, record]);
      }
    }
    if (!this.areUnread()) return;
    this.#next.resolve();
    this.#next = Promise.withResolvers();
  }

  #noteAttribute(target: Element, { attributeName, oldValue }: MutationRecord): void {
    this.restyled.add(target);
    if (attributeName === 'class' && !this.#firstClasses.has(target))
      this.#firstClasses.set(target, oldValue?.match(/\S+/g) ?? []);
    if (attributeName !== 'src' || !target.parentElement) return;
    this.rewritten.add(target.parentElement);
    this.#noteRewrite(target);
  }

  /** Tells whether content was lost. */
  #noteContent(target: Element, { type, addedNodes, removedNodes }: MutationRecord): boolean {
    const arrived = [...addedNodes].filter(isContent);
    const [gained, lost] = [arrived.length > 0, hasAny(removedNodes, isContent)];
    for (const node of addedNodes) this.added.add(node);
    for (const node of arrived) this.arrived.add(node instanceof Element ? node : target);
    if (type === 'characterData' || gained || lost) {
      this.refilled.add(target);
      this.contentChanges++;
    }
    if (type === 'characterData' || (gained && lost)) this.#noteRewrite(target);
    return type === 'characterData' || lost;
  }

  /** A parent counts as rewritten once content has changed in two different children of it. */
  #noteRewrite(element: Element): void {
    for (let child = element, parent = drawnParent(child); parent; child = parent, parent = drawnParent(child)) {
      const first = this.#firstRewrittenChild.get(parent);
      if (first && first !== child) this.rewritten.add(parent);
      if (first) return;
      this.#firstRewrittenChild.set(parent, child);
    }
  }

  #noteMotion(element: Element, what: string): void {
    const [now, last] = [performance.now(), this.#motions.get(element)];
    const pace = last?.what === what ? now - last.changedAt : Infinity;
    this.#motions.set(element, { what, changedAt: now, expectedUntil: pace < SLOWEST_MOTION_MS ? now + 2 * pace : 0 });
    for (let at: Element | null = element; at && this.versionOf(at) !== this.#version; at = drawnParent(at))
      this.#versions.set(at, this.#version);
  }

  /** An animation that will soon end is taken to its end, which spares waiting for it. Gives the targets of scripted ones. */
  #hurryAnimations(): Element[] {
    return [...this.#roots]
      .flatMap((root) => root.getAnimations())
      .flatMap((animation) => {
        const { effect, timeline, playState, playbackRate } = animation;
        if (playState !== 'running' || timeline !== document.timeline || this.#seenAnimations.has(animation)) return [];
        const { target } = effect as KeyframeEffect;
        const remaining = Number(effect?.getComputedTiming().endTime) - Number(animation.currentTime);
        this.#seenAnimations.add(animation);
        if (!target || playbackRate === 0 || !(remaining <= LONGEST_HURRIED_MS) || this.restless.has(target)) return [];
        animation.finish();
        return animation instanceof CSSTransition || animation instanceof CSSAnimation ? [] : target;
      });
  }
}

function elementAt(node: Node): Element | null {
  if (node instanceof Element) return node;
  return node instanceof ShadowRoot ? node.host : node.parentElement;
}

function isShownChange(record: MutationRecord, target: Element): boolean {
  if (NEVER_SHOWN.test(target.localName)) return false;
  const { type } = record;
  if (type === 'attributes') return target.getAttribute(record.attributeName ?? '') !== record.oldValue;
  const mayShow = (node: Node): boolean => !(node instanceof Comment) && !NEVER_SHOWN.test(node.nodeName.toLowerCase());
  return type === 'characterData' || hasAny(record.addedNodes, mayShow) || hasAny(record.removedNodes, mayShow);
}

/** A list makes thousands of records in one scroll, and copying their nodes takes longer than all else. */
function hasAny(nodes: NodeList, isWanted: (node: Node) => boolean): boolean {
  return Array.prototype.some.call(nodes, isWanted);
}

function isContent(node: Node): boolean {
  if (!(node instanceof Element)) return node instanceof Text && node.data.trim() !== '';
  if (NEVER_SHOWN.test(node.localName)) return false;
  const isComponent = node.localName.includes('-');
  return (
    isComponent || node.matches(PICTURES) || node.querySelector(PICTURES) !== null || node.textContent.trim() !== ''
  );
}
