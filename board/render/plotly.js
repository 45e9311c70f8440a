// Draws a scene with Plotly, which takes over from the canvas once the board is at rest.

let loading;

/** Streamlit gives the file no lifetime, so a script tag would fetch it on every visit. Its address names its version. */
async function load(url) {
  const response = await fetch(url, { cache: "force-cache" }).then((cached) => (cached.ok ? cached : fetch(url, { cache: "reload" })));
  if (!response.ok) throw new Error(`Could not load ${url}`);
  const src = URL.createObjectURL(await response.blob());
  await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  URL.revokeObjectURL(src);
  return window.Plotly;
}

export function loadPlotly(url) {
  return (loading ??= load(url).catch((error) => {
    loading = null;
    throw error;
  }));
}

/** The scene as a figure. Titles become annotations, because Plotly would place them by its own measure. */
export function toFigure({ data, layout, box, width, height, titles, titleSize }) {
  const axis = (name) => layout[name] && { [name]: { ...layout[name], title: { text: "" }, ticklabelstandoff: name === "xaxis" ? 0 : 3, tickangle: 0, ticklabeloverflow: "allow" } };
  const annotations = titles.map(({ text, x, y, angle }) => ({
    ...{ text, textangle: angle, showarrow: false, font: { size: titleSize } },
    ...{ xref: "paper", x: 0, xanchor: "center", xshift: x - box.left, yref: "paper", y: 1, yanchor: "middle", yshift: box.top - y },
  }));
  const margin = { l: box.left, r: width - box.right, t: box.top, b: height - box.bottom, autoexpand: false };
  const clear = { paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
  return {
    data: data.map((trace) => (trace.line ? { ...trace, line: { ...trace.line, simplify: false } } : trace)),
    layout: { ...layout, ...axis("xaxis"), ...axis("yaxis"), ...axis("yaxis2"), ...clear, annotations, margin, width, height },
    config: { staticPlot: true },
  };
}
