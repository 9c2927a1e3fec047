// Mark each table that is wider than the page, for tables.css. With no script, it scrolls.
{
  const tables = document.querySelectorAll("article :is(table.table, table.dataframe)");

  function nameCells(table) {
    const headings = table.tHead?.rows[0].cells ?? [];
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.column = headings[cell.cellIndex]?.textContent.trim() ?? "";
    }
  }

  let measuredAt;
  function markWideTables() {
    // A phone's browser changes its height as the reader scrolls, and that changes nothing.
    if (innerWidth === measuredAt) return;
    measuredAt = innerWidth;
    for (const table of tables) table.classList.remove("too-wide");
    const wide = [...tables].filter((table) => table.offsetWidth > table.parentElement.clientWidth + 1);
    for (const table of wide) table.classList.add("too-wide");
  }

  tables.forEach(nameCells);
  markWideTables();
  addEventListener("resize", markWideTables);
}
