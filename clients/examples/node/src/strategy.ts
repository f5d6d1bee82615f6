// Gives each option a value from the typed view, and takes the best. Improve the bot here.

import type { BattleOfMove, BattleOfView } from "./gen/battletable/v1/battle_of_pb.js";
import type { RedCliffsMove, RedCliffsView } from "./gen/battletable/v1/red_cliffs_pb.js";
import type { Prompt, PromptOption, Update } from "./gen/battletable/v1/update_pb.js";

export function choose({ view }: Update, prompt: Prompt): PromptOption {
  function value({ move }: PromptOption): number {
    if (view.case === "redCliffs" && move.case === "redCliffs") {
      return redCliffsValue(view.value, move.value);
    }
    if (view.case === "battleOf" && move.case === "battleOf") {
      return battleOfValue(view.value, move.value);
    }
    return 0;
  }
  return prompt.options.reduce((best, option) => (value(option) > value(best) ? option : best));
}

/** Make every set, keep a card that matches the score cards, and discard lone cards. */
function redCliffsValue(view: RedCliffsView, { kind }: RedCliffsMove): number {
  switch (kind.case) {
    case "peng":
    case "createSet":
      return 10 + sameFace(view.scoreCards[view.seat!].cards, kind.value.keep);
    case "discard":
      return kind.value.card === "TZQ" ? -20 : 3 - 2 * sameFace(view.hand, kind.value.card);
    default:
      return 0;
  }
}

function sameFace(cards: string[], card: string): number {
  return cards.filter((other) => other.slice(1) === card.slice(1)).length;
}

/** Attack where the lead is greatest, and play high cards. */
function battleOfValue(view: BattleOfView, { kind }: BattleOfMove): number {
  switch (kind.case) {
    case "attack": {
      const unit = view.armies[view.seat!].units[kind.value.lane - 1];
      const target = view.armies[1 - view.seat!].units[kind.value.targetLane - 1];
      return 10 + worth(unit) - worth(target);
    }
    case "deploy":
    case "reinforce":
    case "addPower":
      return worth(kind.value.card);
    case "commit":
    case "done":
      return 0;
    default:
      return -1;
  }
}

function worth(card: string): number {
  return card.startsWith("A") ? 1 : parseInt(card) || 10;
}
