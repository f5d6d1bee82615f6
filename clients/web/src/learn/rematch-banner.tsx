import { session } from "../live/session";
import { href } from "../routes";
import { Button } from "../ui/button";

/** Where the arrow leads from a finished game's review or replay. */
export function wayBack(): string {
  const open = session.value;
  return open ? href(open.watching ? "watch" : "table", open.tableId) : href();
}

/** A rematch pulls nobody out of a review. */
export function RematchBanner() {
  if (!session.value?.rematch.value) return null;
  return (
    <div class="banner" role="alert">
      <p>A rematch is gathering.</p>
      <Button look="primary" href={wayBack()}>
        Go there
      </Button>
    </div>
  );
}
