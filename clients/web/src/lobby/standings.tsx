import { GAMES } from "../games";
import { call, lobby } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { Icon } from "../ui/icon";
import { Pending, Screen } from "../ui/screen";

export function Standings() {
  return (
    <Screen title="Standings">
      <div class="columns">
        {Object.entries(GAMES).map(([game, { title }]) => (
          <section class="box">
            <h2>{title}</h2>
            <Ranking game={game} />
          </section>
        ))}
      </div>
      <p class="footnote">
        A rating with a question mark rests on few games. Seeded, private and practice games do not
        count.
      </p>
    </Screen>
  );
}

function Ranking({ game }: { game: string }) {
  const loaded = useLoaded(() => call(lobby.getStandings, { game }), game);
  if (!loaded.value) return <Pending of={loaded} />;
  if (!loaded.value.players.length) return <p class="quiet">No game has counted yet.</p>;
  return (
    <table class="ranking">
      <thead>
        <tr>
          {["#", "Player", "Games", "Wins", "Rating"].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {loaded.value.players.map((player, index) => (
          <tr>
            <td>{index + 1}</td>
            <th scope="row">
              <bdi>{player.name}</bdi> {player.bot && <Icon name="bot" label="bot" />}
            </th>
            <td>{player.games}</td>
            <td>{player.wins}</td>
            <td class="strong">
              {Math.round(player.rating)}
              {player.provisional && "?"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
