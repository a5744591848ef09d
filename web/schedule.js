// Which passes run in which frames, by the rules of src/pipeline/run.c.

/** @import { Moment, State } from "limn/state.js" */

export class Schedule {
  /** The frame that the buffers are in, or null before the first. @type {Moment | null} */
  moment = null;

  #state;
  #run;
  /** The first pass that has not had its turn in that frame. */
  #next = 0;

  /**
   * @param {State} state
   * @param {(pass: number, moment: Moment) => void} run Draws a pass into its buffer.
   */
  constructor(state, run) {
    this.#state = state;
    this.#run = run;
  }

  get frame() {
    return this.moment?.frame ?? -1;
  }

  /**
   * Goes on to the next frame that matters, and runs it up to the pass on view.
   * @param {Moment} sought A later frame than this one.
   */
  step(sought) {
    const { passes, history, goal } = this.#state;
    this.#runTo(passes.length, sought.frame - this.frame);
    const lag = Math.min(sought.frame - this.frame - 1, history);
    this.moment = lag ? { ...sought, ...this.#state.clockAt(sought.frame - lag) } : sought;
    this.#next = 0;
    this.#runTo(goal, lag);
  }

  /**
   * @param {number} end
   * @param {number} lag How many frames before the one that is sought this is.
   */
  #runTo(end, lag) {
    for (; this.moment && this.#next < end; this.#next++) {
      if ((this.#state.passes[this.#next]?.lag ?? -1) >= lag) this.#run(this.#next, this.moment);
    }
  }
}
