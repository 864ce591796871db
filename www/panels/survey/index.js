// The survey panel: what the current recipe does across thousands of seeds.

import { html, nothing, render } from "lit-html";
import { store } from "../../core/store.js";
import { runWithErrorToast, showToast } from "../../core/toast.js";
import { core } from "../../core/wasm-full.js";
import { renderCharts } from "./charts.js";
import { renderGallery } from "./gallery.js";
import { renderIssues } from "./issues.js";
import { WorkerPool } from "./pool.js";
import { SurveySession } from "./session.js";
import { ThumbnailRenderer } from "./thumbnails.js";
import { renderToolbar } from "./toolbar.js";
import "./survey.css";
import "./charts.css";

/** @import { View } from "./session.js" */

/** Delays the survey's restart during a drag or typing. Thumbnails update immediately. */
const DEBOUNCE_MS = 200;

const session = new SurveySession();

/** @param {HTMLElement} host */
export function mountPanel(host) {
  const pool = new WorkerPool();
  const thumbnails = new ThumbnailRenderer(pool);
  /** The last recipe that parsed. @type {import("./worker.js").Subject | undefined} */
  let subject = session.run?.subject;
  let isRecipeValid = true;
  let debounceTimer = 0;

  function stopSurvey() {
    clearTimeout(debounceTimer);
    debounceTimer = 0;
    session.stop();
  }

  function startSurvey() {
    stopSurvey();
    if (subject) session.start(subject, pool);
  }

  function scheduleSurvey() {
    stopSurvey();
    debounceTimer = setTimeout(startSurvey, DEBOUNCE_MS);
  }

  /** Returns whether `subject` changed. */
  function readRecipe() {
    const { recipe, level } = store.state;
    isRecipeValid = core.isValidRecipe(recipe);
    if (!isRecipeValid || (recipe === subject?.recipe && level === subject.level)) return false;
    subject = { recipe, level };
    pool.resizeFor(recipe);
    return true;
  }

  /** Returns whether there is a new seed count or a new valid search. */
  function readSettings() {
    const { search, seedCount } = store.state.survey;
    const hasNewSeedCount = seedCount !== session.seedCount;
    session.seedCount = seedCount;
    return (search !== session.search.text && session.setSearch(search)) || hasNewSeedCount;
  }

  /** @param {Partial<import("../../core/store.js").SurveySettings>} changes */
  const updateSettings = (changes) =>
    store.set({ survey: { ...store.state.survey, gesture: undefined, ...changes } });

  /** @type {import("./toolbar.js").Actions} */
  const actions = {
    setSeedCount: (seedCount) => updateSettings({ seedCount }),
    setSearch: (search) => updateSettings({ search, gesture: "search" }),
    addRequirement: () =>
      runWithErrorToast(() => {
        if (!session.displayedRun) return;
        const { recipe, message } = session.displayedRun.report.requireSearch(store.state.recipe);
        store.edit({ recipe });
        updateSettings({ search: "" });
        showToast(message);
      }),
    toggleRunning() {
      if (session.isRunning || debounceTimer) stopSurvey();
      else startSurvey();
      renderPanel();
    },
  };

  /** @param {import("./run.js").SurveyRun} run @returns {View} */
  const createView = (run) => ({
    session,
    run,
    isCurrent: session.isCurrent(run, subject),
    summary: run.report.buildSummary(),
    listing: run.report.listSeeds(session.selection, session.order, session.limit),
    search: (search) => updateSettings({ search }),
    select(selection) {
      session.select(selection);
      renderPanel();
      host.querySelector(".maps")?.scrollTo(0, 0);
      host.querySelector(".maps ul")?.scrollTo(0, 0);
    },
    setOptions(options) {
      Object.assign(session, options);
      renderPanel();
    },
  });

  function renderPanel() {
    const isBusy = debounceTimer > 0 || session.isRunning;
    const { displayedRun } = session;
    // Results for another recipe or search stay visible only while their replacement is computed.
    const isVisible =
      displayedRun &&
      displayedRun.completedCount > 0 &&
      (isBusy || session.isCurrent(displayedRun, subject));
    const view = isVisible ? createView(displayedRun) : undefined;
    const currentSummary = view?.isCurrent ? view.summary : undefined;
    const errorMessage = isRecipeValid
      ? session.errorMessage
      : "The recipe has an error, so the survey is not following it.";
    render(
      html`<div class="survey ${currentSummary ? "" : "stale"}" aria-busy=${isBusy}>
        ${renderToolbar(session, isBusy, currentSummary, actions)}
        ${errorMessage ? html`<p class="notice error" role="alert">${errorMessage}</p>` : nothing}
        ${
          view
            ? html`<div class="results">
                <section class="numbers" aria-label="Metrics">
                  ${renderIssues(view)} ${renderCharts(view)}
                </section>
                ${renderGallery(view)}
              </div>`
            : html`<p class="empty muted">${isBusy ? "Making the first maps…" : errorMessage ? nothing : "Stopped before the first result."}</p>`
        }
      </div>`,
      host,
    );
    drawThumbnails();
  }

  function drawThumbnails() {
    const { theme, dark } = store.state;
    if (subject) thumbnails.refresh(host, { ...subject, style: { theme, dark } });
  }

  const unsubscribe = store.subscribe((state, previous) => {
    if (state.survey !== previous.survey) {
      const restart = state.survey.gesture ? scheduleSurvey : startSurvey;
      if (readSettings()) restart();
      renderPanel();
    } else if (state.recipe !== previous.recipe || state.level !== previous.level) {
      if (readRecipe()) scheduleSurvey();
      renderPanel();
    } else if (state.map !== previous.map) renderPanel();
    else drawThumbnails();
  });
  const resizeObserver = new ResizeObserver(drawThumbnails);
  resizeObserver.observe(host);
  session.onChange = renderPanel;
  if (subject) pool.resizeFor(subject.recipe);
  const hasChanged = [readRecipe(), readSettings()].includes(true);
  if (hasChanged || !session.wasStopped) startSurvey();
  renderPanel();

  return () => {
    unsubscribe();
    resizeObserver.disconnect();
    session.wasStopped = !session.isRunning && !debounceTimer;
    stopSurvey();
    pool.close();
    render(nothing, host);
  };
}
