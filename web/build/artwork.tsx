// The page that `npm run icons` photographs. It is no part of the app.
import '../core/ui/tokens.css';
import './artwork.css';
import { render } from 'preact';
import { SHOWPIECE } from '../../common/board/showpiece.ts';
import { MiniBoard } from '../board/mini-board.tsx';
import { homeText } from '../core/text/home.ts';

render(
  <>
    <div id="icon">
      <MiniBoard {...SHOWPIECE} size={1800} boardStyle="royal" />
    </div>
    {/* Android's status bar keeps only the outline: a board, its pockets and a coin. */}
    <svg id="badge" viewBox="0 0 24 24" width="96" height="96" fill="#fff" aria-hidden="true">
      <rect x="2" y="2" width="20" height="20" rx="3" fill="none" stroke="#fff" stroke-width="2" />
      {[6, 18].flatMap((x) => [6, 18].map((y) => <circle key={`${x} ${y}`} cx={x} cy={y} r="1.7" />))}
      <circle cx="12" cy="12" r="3.6" />
    </svg>
    <div id="preview">
      <h1>
        {homeText.brand[0]} <em>{homeText.brand[1]}</em>
      </h1>
      <p>{homeText.tagline}</p>
      <MiniBoard {...SHOWPIECE} size={620} boardStyle="royal" />
    </div>
  </>,
  document.body,
);
