// A hidden tab gets no animation frames, and its timers slow to one a minute. A worker's timer keeps its rate.
setInterval(() => postMessage(null), 8);
