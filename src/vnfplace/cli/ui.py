"""Serve the MLflow UI to this machine only, and print links to the report and the methods."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=5000, help="default: %(default)s")


def run(arguments: Namespace) -> int:
    from vnfplace.experiments.tracking.store import is_server
    from vnfplace.experiments.tracking.ui import HOST, check_port, links_here, serve, server_address

    pages = links_here()
    if not is_server():
        check_port(arguments.port)
    address = server_address() if is_server() else f"http://{HOST}:{arguments.port}"
    for page, links in pages.items():
        print(page)
        for title, link in links.items():
            print(f"  {title}\n    {address}/{link}")
    if not pages:
        print("MLflow has no views of this folder's results yet. `vnfplace track` adds them.")
    print(
        f"Every experiment\n    {address}/#/experiments?workflowType=machine_learning", flush=True
    )
    if not is_server():
        serve(arguments.port)
    return 0
