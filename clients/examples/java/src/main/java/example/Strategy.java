package example;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.battletable.v1.BattleOfMove;
import org.battletable.v1.BattleOfView;
import org.battletable.v1.PromptOption;
import org.battletable.v1.RedCliffsMove;
import org.battletable.v1.RedCliffsView;
import org.battletable.v1.Update;

/** Gives each option a value from the typed view, and takes the best. Improve the bot here. */
final class Strategy {
  static PromptOption choose(Update update) {
    return Collections.max(
        update.getPrompt().getOptionsList(),
        Comparator.comparingInt(
            option ->
                update.hasRedCliffs()
                    ? value(update.getRedCliffs(), option.getRedCliffs())
                    : value(update.getBattleOf(), option.getBattleOf())));
  }

  /** Make every set, keep a card that matches the score cards, and discard lone cards. */
  private static int value(RedCliffsView view, RedCliffsMove move) {
    var scoreCards = view.getScoreCards(view.getSeat()).getCardsList();
    return switch (move.getKindCase()) {
      case PENG -> 10 + sameFace(scoreCards, move.getPeng().getKeep());
      case CREATE_SET -> 10 + sameFace(scoreCards, move.getCreateSet().getKeep());
      case DISCARD -> {
        String card = move.getDiscard().getCard();
        yield card.equals("TZQ") ? -20 : 3 - 2 * sameFace(view.getHandList(), card);
      }
      default -> 0;
    };
  }

  private static int sameFace(List<String> cards, String card) {
    return (int) cards.stream().filter(other -> other.startsWith(card.substring(1), 1)).count();
  }

  /** Attack where the lead is greatest, and play high cards. */
  private static int value(BattleOfView view, BattleOfMove move) {
    return switch (move.getKindCase()) {
      case ATTACK -> {
        var attack = move.getAttack();
        String unit = view.getArmies(view.getSeat()).getUnits(attack.getLane() - 1);
        String target = view.getArmies(1 - view.getSeat()).getUnits(attack.getTargetLane() - 1);
        yield 10 + worth(unit) - worth(target);
      }
      case DEPLOY -> worth(move.getDeploy().getCard());
      case REINFORCE -> worth(move.getReinforce().getCard());
      case ADD_POWER -> worth(move.getAddPower().getCard());
      case COMMIT, DONE -> 0;
      default -> -1;
    };
  }

  private static int worth(String card) {
    String rank = card.substring(0, card.length() - 1);
    return switch (rank) {
      case "A" -> 1;
      case "J", "Q", "K" -> 10;
      default -> Integer.parseInt(rank);
    };
  }
}
