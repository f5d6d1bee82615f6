/** The rulebook. Its Markdown becomes elements and text nodes, and never HTML. */
import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChildren } from "preact";
import { Scroller } from "../ui/dialog";

export const Markdown = ({ text }: { text: string }) => (
  <div class="rulebook">{all(Lexer.lex(text))}</div>
);

const all = (tokens: Token[]) => tokens.map((token) => one(token as MarkedToken));

function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return <h3>{all(token.tokens)}</h3>;
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "list":
      return (
        <ul>
          {token.items.map((item) => (
            <li>{all(item.tokens)}</li>
          ))}
        </ul>
      );
    case "table":
      return (
        <Scroller class="wide" label={token.header.map((cell) => cell.text).join(", ")}>
          <table class="grid">
            <thead>
              <tr>
                {token.header.map((cell) => (cell.text ? <th>{all(cell.tokens)}</th> : <td />))}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row) => (
                <tr>
                  {row.map((cell) => (
                    <td>{all(cell.tokens)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      );
    case "strong":
      return <b>{all(token.tokens)}</b>;
    case "em":
      return <i>{all(token.tokens)}</i>;
    case "code":
    case "codespan":
      return <code>{token.text}</code>;
    default:
      return "tokens" in token && token.tokens ? all(token.tokens) : "text" in token && token.text;
  }
}
