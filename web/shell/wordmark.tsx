export function Wordmark() {
  return (
    <span class="wordmark">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle data-member="A" cx="12" cy="5.5" r="4.5" />
        <circle data-member="B" cx="5" cy="17.5" r="4.5" />
        <circle data-member="C" cx="19" cy="17.5" r="4.5" />
      </svg>
      Moot
    </span>
  );
}
