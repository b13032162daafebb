package dev.talaria.form;

import static dev.talaria.form.Samples.schema;
import static dev.talaria.testing.Quotes.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Words against the schemas that generators emit. */
class WordsTest {
  private static final Schema TOOL =
      schema(
          """
          {'type':'object',
           '$defs':{
             'Size':{'type':'string','enum':['s','m']},
             'Node':{'type':'object','required':['id'],'properties':{'id':{'type':'string'},
               'weight':{'type':'integer','default':1},'size':{'$ref':'#/$defs/Size'},
               'kids':{'type':'array','items':{'$ref':'#/$defs/Node'}}}},
             'Cat':{'type':'object','required':['is'],'properties':{'is':{'const':'cat'},
               'name':{'type':'string'},'lives':{'type':'integer'},'tag':{'type':'string'}}},
             'Dog':{'type':'object','required':['is'],'properties':{'is':{'enum':['dog']},
               'name':{'type':'string'},'barks':{'type':'boolean'},'tag':{'type':'integer'}}},
             'a/b c':{'type':'integer'}},
           'properties':{
             'node':{'anyOf':[{'$ref':'#/$defs/Node'},{'type':'null'}],'default':null},
             'pet':{'oneOf':[{'$ref':'#/$defs/Cat'},{'$ref':'#/$defs/Dog'}]},
             'text':{'type':'string'},
             'short':{'type':'string','maxLength':2},
             'note':{'anyOf':[{'type':'string'},{'type':'null'}]},
             'count':{'type':['null','integer'],'maximum':9223372036854775807},
             'real':{'type':'number'},
             'cents':{'type':'number','multipleOf':0.01},
             'flag':{'type':'boolean','default':true},
             'baud':{'enum':[300,1.5,'1.50',true,null]},
             'level':{'oneOf':[{'const':1,'title':'Low'},{'const':2,'title':'High'}]},
             'either':{'anyOf':[{'type':'integer'},{'type':'string'}]},
             'jobs':{'anyOf':[{'const':'auto'},{'type':'integer','minimum':1}]},
             'some':{'anyOf':[{'type':'array','items':{'type':'integer'}},{'type':'boolean'}]},
             'pair':{'type':'array','prefixItems':[{'type':'string'},{'type':'number'}],'items':false},
             'old':{'type':'array','items':[{'type':'boolean'}],'additionalItems':{'type':'integer'}},
             'set':{'type':'array','items':{'type':'number'},'uniqueItems':true},
             'map':{'type':'object','additionalProperties':{'type':'integer'}},
             'keyed':{'type':'object','patternProperties':{'^n':{'type':'number'}},'additionalProperties':false},
             'both':{'allOf':[{'properties':{'x':{'type':'number'}}},{'properties':{'x':{'type':'integer'},'y':{'type':'string'}}}]},
             'when':{'type':'object','properties':{'unit':{'type':'string'}},
               'if':{'properties':{'unit':{'const':'s'}}},
               'then':{'properties':{'at':{'type':'integer'}}},'else':{'properties':{'at':{'type':'string'}}}},
             'one':{'type':'object','properties':{'x':{'type':'integer'},'y':{'type':'integer'}},
               'oneOf':[{'required':['x']},{'required':['y']}]},
             'zod':{'anyOf':[{'not':{}},{'$ref':'#/properties/real'}]},
             'escaped':{'$ref':'#/$defs/a~1b%20c'},
             'openapi':{'type':'integer','nullable':true},
             'mail':{'type':'string','format':'email'},
             'any':true, 'never':false,
             'log.level':{'type':'integer'}, 'ids[]':{'type':'integer'},
             'log':{'type':'object','properties':{'level':{'type':'string'},'file':{'type':'string'}}}}}\
          """);

  private static Filled fill(String words) {
    return TOOL.fill(List.of(words.split(" +")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          node.id=1 node.size=m                     | {'node':{'id':'1','size':'m'}}
          node.id=a node.kids[0].id=b node.kids[0].weight=0 | {'node':{'id':'a','kids':[{'id':'b','weight':0}]}}
          node={"id":"a"} node.weight=2             | {'node':{'id':'a','weight':2}}
          node:=null note=null count:=null          | {'node':null,'note':'null','count':null}
          pet.lives=9                               | {'pet':{'is':'cat','lives':9}}
          pet.barks=TRUE                            | {'pet':{'is':'dog','barks':true}}
          pet.tag=5 pet.is=dog                      | {'pet':{'tag':5,'is':'dog'}}
          text=007 short=🌿🌿 note=                  | {'text':'007','short':'🌿🌿','note':''}
          text=a:=b=[1]                             | {'text':'a:=b=[1]'}
          count=9223372036854775807 real=0.10000000000000000001 | {'count':9223372036854775807,'real':0.10000000000000000001}
          count=+007 real=-.50 cents=19.99          | {'count':7,'real':-0.50,'cents':19.99}
          cents=1e999999999                         | {'cents':1e999999999}
          flag=False count=0 set=[]                 | {'flag':false,'count':0,'set':[]}
          baud=1.50 level=2                         | {'baud':'1.50','level':2}
          baud=1.5 level=Low                        | {'baud':1.5,'level':1}
          baud=True                                 | {'baud':true}
          either=7 jobs=7 some=false                | {'either':'7','jobs':7,'some':false}
          either:=7 jobs=auto some[0]=1             | {'either':7,'jobs':'auto','some':[1]}
          pair[1]=1 pair[0]=1 old.0=true old.1=2    | {'pair':['1',1],'old':[true,2]}
          map.app.io/x=1 map["a=b"]=2 keyed.n1=2    | {'map':{'app.io/x':1,'a=b':2},'keyed':{'n1':2}}
          both.x=1 both.y=1 one.y=2                 | {'both':{'x':1,'y':'1'},'one':{'y':2}}
          when.unit=s when.at=5                     | {'when':{'unit':'s','at':5}}
          when.unit=day when.at=5                   | {'when':{'unit':'day','at':'5'}}
          zod=1 escaped=2 openapi:=null mail=desk   | {'zod':1,'escaped':2,'openapi':null,'mail':'desk'}
          any=1 extra.deep[0]=2                     | {'any':'1','extra':{'deep':['2']}}
          log.level=1 log.file=f ids[]=3            | {'log.level':1,'log':{'file':'f'},'ids[]':3}
          :={"text":"a"} count=1                    | {'text':'a','count':1}
          """)
  void sends(String words, String expected) {
    Filled filled = fill(words);

    assertThat(filled.problems()).isEmpty();
    assertThat(Json.write(filled.value())).isEqualTo(Json.write(json(expected)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          node.id=a node.kids[0].weight=1 | node.kids[0].id: Required            | true
          node={"id":                     | node: Must be an object in JSON. Not JSON | true
          node.id=a node.size=xl          | node.size: Must be "s" or "m"        | true
          pet.name=Rex                    | pet.is: Required, to choose between  | true
          pet.is=fish                     | pet.is: Must be "cat" or "dog"       | true
          pet.lives=many                  | pet.lives: Must be an integer        | true
          count=2.5                       | count: Must be                       | true
          count=                          | count: Must be an integer            | true
          count=null                      | count: Typed text is never null      | true
          count=9223372036854775808       | count: At most 9223372036854775807   | true
          real=NaN                        | real: Must be a number               | true
          cents=0.001                     | cents: Must be a multiple of 0.01    | true
          flag=yes                        | flag: Must be true or false          | true
          text:=null                      | text: Must be a string               | true
          short=abc                       | short: At most 2 characters          | true
          jobs=0                          | jobs: At least 1                     | true
          pair=["a",1,2]                  | pair[2]: Not allowed                 | true
          set=[1,1.0]                     | set[1]: Repeats item [0]             | true
          keyed.x=1                       | keyed.x: Not one of                  | true
          one.x=1 one.y=1                 | one: Fits several alternatives       | true
          never=1                         | never: Not allowed                   | true
          text:={                         | text: Not JSON                       | false
          set[1]=1                        | set[0]: Needs a value                | false
          set[999999999]=1                | set[999999999]: The items before it  | false
          text=a text=b                   | text: Given twice                    | false
          any=1 any.x=2                   | any.x: An earlier word               | false
          text                            | "text" sets no field                 | false
          set[-1]=1                       | "set[-1]=1" sets no field            | false
          """)
  void refuses(String words, String problem, boolean canBeForced) {
    Filled filled = fill(words);

    assertThat(filled.problems()).singleElement().asString().startsWith(problem);
    assertThat(filled.sendable(false)).isFalse();
    assertThat(filled.sendable(true)).isEqualTo(canBeForced);
  }

  @Test
  void forcingSendsWhatWasTyped() {
    assertThat(Json.write(fill("count=2.5 real=abc level=9").value()))
        .isEqualTo(Json.write(json("{'count':2.5,'real':'abc','level':9}")));
  }

  @Test
  void aTagDecidesTheTypesOfAUnionAtTheRoot() {
    Schema union =
        schema(
            """
            {'type':'object','oneOf':[
              {'properties':{'by':{'const':'name'},'key':{'type':'string'}},'required':['by']},
              {'properties':{'by':{'const':'row'},'key':{'type':'integer'}},'required':['by']}]}\
            """);

    assertThat(union.fill(List.of("key=3", "by=row")).value())
        .isEqualTo(json("{'key':3,'by':'row'}"));
    assertThat(union.fill(List.of("key=x")).value()).isEqualTo(json("{'by':'name','key':'x'}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'object'}",
        "true",
        "7",
        "{'$ref':'#'}",
        "{'properties':[1],'required':'x'}"
      })
  void anEmptyOrBrokenSchemaStillTakesArguments(String text) {
    assertThat(schema(text).fill(List.of())).isEqualTo(new Filled(Json.object(), List.of(), true));
    assertThat(schema(text).fill(List.of("a:=1")))
        .isEqualTo(new Filled(json("{'a':1}"), List.of(), true));
  }
}
