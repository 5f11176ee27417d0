// Downloads, and the files that a player chooses, for export and import.

const input = Object.assign(document.createElement("input"), { type: "file", id: "file", hidden: true });
document.body.append(input);

// The chosen file, and how far reading it has got.
let chosen = null;

export const chooseFile = (file) => (chosen = file && { file });

input.addEventListener("change", () => {
  chooseFile(input.files[0]);
  // Or choosing the same file again would go unnoticed.
  input.value = "";
});

window.peercadeFiles = {
  pick: () => input.click(),

  chosenName: () => chosen?.file.name,

  // The first call begins to read; a later one gives the bytes, or throws the cause.
  take(maxBytes) {
    const current = chosen;
    current.reading ??= current.file.slice(0, maxBytes).arrayBuffer().then(
      (buffer) => (current.bytes = new Uint8Array(buffer)),
      (error) => (current.error = error.message),
    );
    if (current.bytes || current.error) chosen = null;
    if (current.error) throw current.error;
    return current.bytes;
  },

  save(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};
