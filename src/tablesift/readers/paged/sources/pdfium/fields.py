"""What was typed into a page's form fields and text boxes, which PDF keeps apart from the page's own text."""

from typing import Any

import pypdfium2_raw as raw

_TYPED = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


class Fields:
    """Changes the open document only, never its file."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._callbacks = raw.FPDF_FORMFILLINFO(version=1)
        self._form = None
        self._done: set[int] = set()

    def close(self) -> None:
        if self._form:
            raw.FPDFDOC_ExitFormFillEnvironment(self._form)
        self._form = None

    def print_on(self, page: Any, index: int) -> bool:
        """Makes the fields part of the page's content. If it says that it did, the page must be loaded again."""
        if index in self._done or not (count := raw.FPDFPage_GetAnnotCount(page)):
            return False
        self._done.add(index)
        notes = [raw.FPDFPage_GetAnnot(page, at) for at in range(count)]
        others = [note for note in notes if not self._is_typed(note)]
        if has_fields := len(others) < count:
            # This draws the values that the file left for the viewer to draw.
            raw.FORM_OnAfterLoadPage(page, self._form)
            raw.FORM_OnBeforeClosePage(page, self._form)
            for note in others:
                raw.FPDFAnnot_SetFlags(note, raw.FPDF_ANNOT_FLAG_HIDDEN)
        for note in notes:
            raw.FPDFPage_CloseAnnot(note)
        if not has_fields:
            return False
        # Flattening overlooks a size that the page inherits.
        box = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page, box)
        raw.FPDFPage_SetMediaBox(page, box.left, box.bottom, box.right, box.top)
        return bool(raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)

    def _is_typed(self, note: Any) -> bool:
        if raw.FPDFAnnot_GetSubtype(note) not in _TYPED or raw.FPDFAnnot_GetFlags(note) & _UNSEEN:
            return False
        self._form = self._form or raw.FPDFDOC_InitFormFillEnvironment(self._document, self._callbacks)
        kind = raw.FPDFAnnot_GetFormFieldType(self._form, note)
        return kind not in (raw.FPDF_FORMFIELD_SIGNATURE, raw.FPDF_FORMFIELD_PUSHBUTTON)
