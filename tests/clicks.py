"""Steps that the app's browser tests share."""

from openpyxl import load_workbook


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def type_path(page, text):
    """After the dialog's first listing, which would otherwise land between clearing the field and typing."""
    field = page.get_by_placeholder("Type or paste")
    page.wait_for_function("field => field.value", arg=field.element_handle())
    field.fill(text)
    return field


def choose_folder(page, folder):
    click(page, "Browse")
    type_path(page, f'"{folder}"')
    click(page, "Use this folder")
    click(page, "Next")


def download(page, name, folder):
    with page.expect_download() as started:
        click(page, name)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return load_workbook(path)


def drop(page, files):
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        files,
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": transfer})
