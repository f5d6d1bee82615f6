package main

import (
	"cmp"
	"slices"
	"strconv"

	pb "battletable/example/gen/battletable/v1"
)

// choose gives each option a value from the typed view, and takes the best. Improve the bot here.
func choose(update *pb.Update) *pb.PromptOption {
	value := func(option *pb.PromptOption) int {
		if view := update.GetRedCliffs(); view != nil {
			return redCliffsValue(view, option.GetRedCliffs())
		}
		return battleOfValue(update.GetBattleOf(), option.GetBattleOf())
	}
	return slices.MaxFunc(update.Prompt.Options, func(a, b *pb.PromptOption) int {
		return cmp.Compare(value(a), value(b))
	})
}

// redCliffsValue makes every set, keeps a card that matches the score cards, and discards lone cards.
func redCliffsValue(view *pb.RedCliffsView, move *pb.RedCliffsMove) int {
	if set := cmp.Or(move.GetPeng(), move.GetCreateSet()); set != nil {
		return 10 + sameFace(view.ScoreCards[view.GetSeat()].Cards, set.Keep)
	}
	if discard := move.GetDiscard(); discard != nil {
		if discard.Card == "TZQ" {
			return -20
		}
		return 3 - 2*sameFace(view.Hand, discard.Card)
	}
	return 0
}

func sameFace(cards []string, card string) (count int) {
	for _, other := range cards {
		if other[1:] == card[1:] {
			count++
		}
	}
	return count
}

// battleOfValue attacks where the lead is greatest, and plays high cards.
func battleOfValue(view *pb.BattleOfView, move *pb.BattleOfMove) int {
	switch kind := move.GetKind().(type) {
	case *pb.BattleOfMove_Attack:
		unit := view.Armies[view.GetSeat()].Units[kind.Attack.Lane-1]
		target := view.Armies[1-view.GetSeat()].Units[kind.Attack.TargetLane-1]
		return 10 + worth(unit) - worth(target)
	case *pb.BattleOfMove_Deploy:
		return worth(kind.Deploy.Card)
	case *pb.BattleOfMove_Reinforce:
		return worth(kind.Reinforce.Card)
	case *pb.BattleOfMove_AddPower:
		return worth(kind.AddPower.Card)
	case *pb.BattleOfMove_Commit, *pb.BattleOfMove_Done:
		return 0
	}
	return -1
}

func worth(card string) int {
	rank := card[:len(card)-1]
	if rank == "A" {
		return 1
	}
	if number, err := strconv.Atoi(rank); err == nil {
		return number
	}
	return 10
}
