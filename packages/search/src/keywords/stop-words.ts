const ENGLISH = `a about above after again all also am an and any are as at be because been before being
below between both but by can could did do does doing during each either for from further had has have
having he her here hers him his how i if in into is it its itself just let me might more most must my
myself no nor not of off on once only or other our ours out over own please same shall she should so
some such than that the their theirs them then there these they this those through to too under until
up us very via was we were what when where whether which while who whom why will with within would you
your yours yourself hi hello hey thanks thank want need like help able`;

const CHINESE = '的 了 吗 呢 吧 啊 我 你 您 请 帮 是 在 和 与 或 把 给 个 这 那 些 一 下 想 要 们';

/** Words that say nothing about what a request is for. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/));
