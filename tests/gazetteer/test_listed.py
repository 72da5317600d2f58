import pytest

from taskkit import TaskkitError
from taskkit.gazetteer.sources import recipe_of

EXPECTED = [("Zorvath Oval", -31.5, 115.25), ("Quillby, North", 2.5, -3.5), ("Tor", None, None)]


@pytest.fixture
def read(save):
    def read(text):
        places = recipe_of([str(save("mine.csv", text))]).places()
        return [(place.name, place.lat, place.lon) for place in places]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Zorvath Oval\t-31.5\t115.25\nQuillby, North\t2.5\t-3.5\nTor\n",
        '# Mine\nZorvath Oval, -31.5, 115.25\n\n"Quillby, North", 2.5, -3.5\nTor,,\n',
        '"Zorvath Oval","-31.5","115.25"\n"Quillby, North",2.5,-3.5\n"Tor"\n',
        "Zorvath Oval;-31,5;115,25\nQuillby, North;2,5;-3,5\nTor;;\n",
        'name,"size, m",lat,lon\nZorvath Oval,,−31.5,115.25\n'
        '"Quillby, North",1,2.5,-3.5\nTor,,NA,NA',
        "Shelters\n\nLongitude;Beds;Place name;LATITUDE\n115,25;9;Zorvath Oval;-31,5\n;;;\n"
        "-3,5;;Quillby, North;2,5\n;;Tor\n",
        "id\tname\tlat\tlng\n1\tZorvath Oval\t-31.5\t115.25\n"
        "2\tQuillby, North\t2.5\t-3.5\n7\tTor\n",
        ',name,lat,lon\n0,Zorvath Oval,-31.5,115.25\n1,"Quillby, North",2.5,-3.5\n2,Tor,,\n',
    ],
    ids=["tabs", "commas", "quotes", "decimal commas", "header", "title", "ids", "pandas"],
)
def test_a_list_may_give_points_however_it_is_saved(read, text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    "text", ["Tor,-32,116", "Tor, -32, 116", "Tor;-32,0;116", "Tor,-3.2E+1,116.0"]
)
def test_whole_degrees_are_a_point(read, text):
    assert read(text) == [("Tor", -32, 116)]


def test_numbers_in_a_name_are_no_point(read):
    assert read("Highways 1, 2, 3\n") == [("Highways 1, 2, 3", None, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Tor\nZorvath,115.25,-31.5\n", ":2: '115.25' and '-31.5' are not a latitude"),
        ("name,lat,lon\nZorvath,-31.5,\n", ":2: '-31.5' and '' are not"),
        ("name,lat,lon\nZorvath,nan,1\n", ":2: 'nan'"),
        ("name,lat,lon\nQuillby, North,2.5,3.5\n", ":2: the row does not fit"),
        ("name,lat,lon\n,2.5,3.5\n", ":2: the row does not fit"),
        ('name,lat,lon\n"Tor,2.5,3.5\nQuillby,1.5,1.5\n', ":2: the row does not fit"),
        ("1,Zorvath,-31.5,115.25\n", ":1 looks like a table"),
        ("Zorvath,AU,-31.5,115.25\n", ":1 looks like a table"),
        ("Zorvath,-31,115,50\n", ":1 looks like a table"),
        ("Zorvath,-31.5\n", ":1 looks like a table"),
        ("Zorvath,-31.5,115.25,900\n", ":1 looks like a table"),
    ],
)
def test_a_row_that_is_no_place_is_named(read, text, message):
    with pytest.raises(TaskkitError, match=message):
        read(text)
