"""Edge lists, matrices and node tables."""

import time

import pytest

from vnfplace import InputError

LINKS = "source,target,bandwidth\na,b,10\nb,c,20\n"


def shape(substrate):
    return substrate.names, substrate.links.tolist(), substrate.bandwidth.tolist()


@pytest.mark.parametrize(
    ("name", "content", "names"),
    [
        ("a.txt", "a b 10\nb c 20  # a remark\n", "abc"),
        ("a.csv", "a,b,10\nb,c,20\n", "abc"),
        ("a.csv", 'source,target,weight\na,b,10\n# "old\n#a,c,99\nb,c,20\n', "abc"),
        ("a.csv", ",source,target,weight\n0,a,b,10\n1,b,c,20\n", "abc"),
        ("a.csv", 'u,v,weight\n"#a",b,10\nb,c,20\n', ("#a", "b", "c")),
        ("a.csv", ",a,b,c\na,0,10,0\nb,10,0,20\nc,0,20,0\n", "abc"),
        ("a.csv", "node;a;b;c\nc;;20;\na;;10;\nb;10;;20\n", "abc"),
        ("a.csv", "My net\n,a,b,c,\na,0,10,0,\nb,10,0,20,\nc,0,20,0,\n", "abc"),
        ("a.csv", "My net,,,\n,a,b,c\na,0,10,0\nb,10,0,20\nc,0,20,0\n", "abc"),
        ("a.csv", "sep=;\nnode;a;b;c\nc;;20;\na;;10;\nb;10;;20\n", "abc"),
        ("a.csv", "sep=,\n0,10,0\n10,0,20\n0,20,0\n", (0, 1, 2)),
        ("a.txt", "A net of 3 nodes\n0 10 0\n10 0 20\n0 20 0\n", (0, 1, 2)),
        ("a.csv", "a,b,c\n0,10,inf\n10,0,20\ninf,20,0\n", "abc"),
        ("a.csv", ",0,1,2\n0,0,10,0\n1,0,0,20\n2,0,0,0\n", (0, 1, 2)),
        ("a.txt", "0.0e+00 1.0e+01 0\n1.0e+01 0 20\n0 20 0\n", (0, 1, 2)),
    ],
)
def test_lists_and_matrices_give_the_same_line(read, name, content, names):
    substrate = read(name, content, bandwidth="weight").substrate
    assert shape(substrate) == (tuple(names), [[0, 1], [1, 2]], [10, 20])


@pytest.mark.parametrize("content", ["0 1 5\n1 2 5\n2 0 5\n", "1 2\n0 1\n2 0\n", "a b\nb c\nc a\n"])
def test_a_square_edge_list_is_no_matrix(read, content):
    assert read("a.txt", content).sizes() == "3 nodes, 3 links"


def test_node_rows_as_pandas_writes_them(read):
    content = "source,target,cores,bandwidth\n0,,16.0,\n1,,32.0,\n0,1.0,,10.0\n"
    substrate = read("a.csv", content, cpu="cores").substrate
    assert (*shape(substrate), substrate.cpu.tolist()) == ((0, 1), [[0, 1]], [10], [16, 32])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Link matrix\n0 1 0\n1 0 2\n0 2 0\n", "if it is a title"),
        ("a.csv", LINKS + "c,,5\n", "line 4 has no target"),
        ("a.csv", LINKS + "c,#d,1\n#d,a,1\n", "line 5 may be a comment"),
        ("a.csv", LINKS + "c,1,1\n1.0,a,1\n", "'1' and '1.0' look like one node"),
        ("a.csv", "here,there,bw\na,b,1\n", "line 1 names no source and target"),
        ("a.txt", "Bern Oslo 1\nNew York Oslo 2\n", "line 2 has 4 cells"),
        ("a.txt", "a b {'x': open}\n", "line 1 does not end in a dict"),
        ("a.csv", ",a,b\na,0,1\nb,0,x\n", "line 3"),
        ("a.csv", ",a,b,c\na,0,1,0\nb,1,0,1\n", "square, and this has no row for 'c'"),
        ("a.csv", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,0,0\n", "link 'b' → 'c' runs one way"),
        ("a.csv", "from,to,bandwidth,unit\na,b,1,Gbps\nb,c,9,Mbps\n", "'Mbps' on link 'b'–'c'"),
    ],
)
def test_an_ambiguous_table_is_refused(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_too_many_links_are_refused_before_parsing(read):
    content, start = "source,target\n" + "a,b\n" * 3_000_000, time.process_time()
    with pytest.raises(InputError, match="limit of 250,000"):
        read("a.csv", content)
    assert time.process_time() - start < 2


@pytest.mark.parametrize("header", ["id", "Node", "name", "site", ""])
def test_a_node_table_gives_amounts_resources_and_isolated_nodes(read, tmp_path, header):
    table = tmp_path / "nodes.csv"
    table.write_text(f"{header};CPU;gpu;zip\na;1;;01067\nb;2;4;10115\nc;3;;20095\nd;4;;1\n")
    substrate = read("a.csv", LINKS, nodes=table).substrate
    assert (substrate.names, substrate.cpu.tolist()) == (tuple("abcd"), [1, 2, 3, 4])
    assert substrate.resources["gpu"].tolist() == [0, 4, 0, 0]
    assert substrate.annotations.nodes[0] == {"zip": "01067"}


def test_a_node_table_can_name_the_nodes(read, tmp_path):
    (table := tmp_path / "nodes.csv").write_text("id,name\n0,Kiel\n1,Bonn\n2,Total\n")
    reading = read("a.txt", "0 1\n", nodes=table, name="name")
    assert reading.substrate.names == ("Kiel", "Bonn", "Total")
    assert reading.notes == ["in the node table, but without links: 2"]


def test_a_node_table_must_agree_with_its_topology(read, tmp_path):
    table = tmp_path / "nodes.csv"
    table.write_text("id,cpu\na,1\nb,2\nC,3\n")
    with pytest.raises(InputError, match=r"nodes\.csv: it has no row for node 'c'"):
        read("a.csv", LINKS, nodes=table)
    table.write_text("id,cpu\na,1\nb,2\nc,3.5\nSumme,6.5\n")
    with pytest.raises(InputError, match="the row 'Summe' adds up the others"):
        read("a.csv", LINKS, nodes=table)
    graph = '{"nodes": [{"id": 0, "cpu": 1}, {"id": 1, "cpu": 1}]}'
    with pytest.raises(InputError, match="'a' is not a node of the topology"):
        read("a.json", graph, nodes=table)
    table.write_text("id,cpu\n1.0,7\n")
    assert read("a.json", graph, nodes=table).substrate.cpu.tolist() == [1, 7]
