// In the list of fights the first click of a double click puts another button under the pointer.
window.everwinterOneClick ??= (event) => {
  if (event.detail < 2 || !event.target.closest?.(".st-key-tracker-lobby .stButton")) return;
  event.preventDefault();
  event.stopPropagation();
};
window.addEventListener("click", window.everwinterOneClick, true);
