/** What people see of Phasekeeper in Foundry. */

/** @import { Bridge } from "../bridge.js" */

/** @param {Bridge} _bridge */
export function registerTable(_bridge) {}
