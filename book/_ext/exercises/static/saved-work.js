// What a student has typed and solved, kept in this browser. docs/building.md has the format.
const savedWork = (() => {
  const PREFIX = "fisher-exercise-";
  const unsaved = new Map(); // Storage may be blocked or full. The work then lasts as long as the page.

  const isAnswer = (typed) => Array.isArray(typed) && typed.every((text) => typeof text === "string");
  const answers = (byVariant) =>
    Object.fromEntries(Object.entries(byVariant ?? {}).filter(([, typed]) => isAnswer(typed)));

  // A whole record, from whatever was stored. Format version 1 held just the right answer.
  function record(stored) {
    const { right, drafts, variant, ticked, time } = isAnswer(stored) ? { right: { 0: stored } } : (stored ?? {});
    return {
      right: answers(right),
      drafts: answers(drafts),
      variant: Number.isInteger(variant) ? variant : 0,
      ticked: ticked === true,
      time: Number(time) || 0,
    };
  }

  function get(label) {
    try {
      return record(unsaved.has(label) ? unsaved.get(label) : JSON.parse(localStorage.getItem(PREFIX + label)));
    } catch {
      return record();
    }
  }

  const isSolved = (work) => work.ticked || Object.keys(work.right).length > 0;
  const isBegun = (work) => isSolved(work) || Object.keys(work.drafts).length > 0;
  const announce = () => dispatchEvent(new Event("work-changed"));

  function set(label, work) {
    try {
      if (work) localStorage.setItem(PREFIX + label, JSON.stringify(work));
      else localStorage.removeItem(PREFIX + label);
      unsaved.delete(label);
    } catch {
      unsaved.set(label, work);
    }
  }

  function change(label, edit) {
    const work = get(label);
    edit(work);
    set(label, work);
    announce();
  }

  const collect = (labels) =>
    Object.fromEntries(labels.map((label) => [label, get(label)]).filter(([, work]) => isBegun(work)));

  // Add to what is here, and replace none of it.
  function merge(records) {
    for (const [label, stored] of Object.entries(records)) {
      const [here, other] = [get(label), record(stored)];
      set(label, {
        right: { ...other.right, ...here.right },
        drafts: { ...other.drafts, ...here.drafts },
        variant: isBegun(here) ? here.variant : other.variant,
        ticked: here.ticked || other.ticked,
        time: Math.max(here.time, other.time),
      });
    }
    dispatchEvent(new Event("work-loaded"));
    announce();
  }

  function forget(labels) {
    for (const label of labels) set(label, null);
    merge({});
  }

  addEventListener("storage", () => merge({})); // Another tab.
  addEventListener("pageshow", ({ persisted }) => persisted && merge({})); // The back button.
  return { get, change, collect, merge, forget, isSolved, isBegun };
})();
