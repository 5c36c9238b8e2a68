# Where patient data comes from, what screens it, and where it must not go.
paths:
  fhir_read:
    - fhirpy.**.{fetch,fetch_all,fetch_raw,first,get,to_resource,execute}
    - fhirpy.**.{resources,search,limit,sort,include,revinclude,elements,has}
    - fhirclient.**.{read,read_from,perform,perform_iter,perform_resources,
      perform_resources_iter,request_json,request_data,resolved}
    - "**.resources()**.{fetch,fetch_all,fetch_raw,first,get}"
    - "**.reference().to_resource"
    - "**.{perform_resources,perform_resources_iter}"
    - "**.{*fhir*,*ehr*,*FHIR*,*Fhir*}{,()}.get_resource"
    - runtime_guard**.ConnectorRegistry{,()}.read_attachment
    - openmed.interop.{fhir_server,openmrs}.*Client{,()}.{get_resource,get_bundle,iter_bundle_pages,iter_resources,
      iter_fhir_resources,iter_rest_resources}
  # Spelled like a source or a sink, but neither.
  look_alike:
    - "fhirpy.**.{resource,fetch,fetch_all,fetch_raw,first,get,to_resource,execute}()**.get"
    - "**.resources()**.{fetch,fetch_all,fetch_raw,first,get}()**.get"
    - "langchain*.**{Template,Parser,Splitter,Retriever,as_retriever}**.{invoke,ainvoke,batch}"
  # Attributes that are read from the server when they are used.
  fhir_attribute: ["fhirclient**.FHIRClient().patient"]
  # Of the reads, the ones that give a lazy search, whose items are resources.
  fhir_search: ["fhirpy.**.{resources,search,limit,sort,include,revinclude,elements,has}"]
  http_client: ["{httpx,requests,aiohttp,urllib3,urllib.request}.**"]
  guard:
    - "{runtime_guard,openmed.agent.security}**.InjectionGuard{,(),.from_env()}.
      {guard_fhir_input,guard_input,guard_arguments}"
  # Trusted only when the receiver has no known type.
  guard_by_name: ["**.{*guard*,*GUARD*}.{guard_fhir_input,guard_input}"]
  guard_method: ["?.**.guard_fhir_input"]
  # Calls that report on a text, and give it back both raw and screened.
  scan: ["{runtime_guard,openmed.agent.security}**.{scan,scan_text}"]
  # Calls that give screened text, with no wrapper round it.
  sanitiser: ["{runtime_guard,openmed.agent.security}**.guard_text"]
  model:
    - openai**.{responses,completions,messages,runs,threads,items,conversations}
      {,.with_raw_response,.with_streaming_response}.{create,parse,stream,create_and_run,
      create_and_poll,submit_tool_outputs,submit_tool_outputs_and_poll}
    - openai.{ChatCompletion,Completion}.{create,acreate}
    - anthropic**.{messages,completions,batches}{,.with_raw_response,.with_streaming_response}.
      {create,stream,parse,tool_runner}
    - "**.{chat.completions,responses}.{create,parse,stream}"
    - litellm**.{completion,acompletion,text_completion,atext_completion,responses,
      aresponses,batch_completion}
    - "{langchain*,langgraph}.**.{invoke,ainvoke,stream,astream,astream_events,batch,abatch,
      predict,apredict,generate,agenerate,run,arun}"
    - "{langchain*,langgraph}.**.{create_agent,create_react_agent}"
    - "{langchain*,pydantic_ai}**.{Tool,ToolException,ModelRetry}"
    - "{langchain*,pydantic_ai}**Tool.from_function"
    - pydantic_ai**.Agent{,[]}().{run,run_sync,run_stream,run_stream_sync,run_stream_events,
      iter}
    - pydantic_ai**.{model_request,model_request_sync,model_request_stream}
    - agents**.Runner{,()}.{run,run_sync,run_streamed}
    - "{agents,pydantic_ai}**.Agent{,[]}"
    - ollama**.{chat,generate}
    - google.genai**.{generate_content,generate_content_stream,send_message}
    - mcp.**.session.create_message
    - fastmcp**.Context().sample
  # Runs that hand the arguments in `state_keywords` to their tools, not to the model.
  stateful_run: ["{pydantic_ai,agents,langchain*,langgraph}.**"]
  # Trusted only when the receiver has no known type.
  model_by_name:
    - "**.{*llm,*model,*agent,*chain,chat}.{invoke,ainvoke,run_sync,run_stream,astream,
      abatch}"
    - "**.*llm.{stream,batch,predict,generate,complete,chat}"
    - "**.{*llm,*agent}.run"
    - "**.{*client,*anthropic,*claude,*llm}.messages.{create,stream}"
  # Where a framework keeps the project's own objects, whose types it does not know.
  app_state: ["**.{state,deps,context,lifespan_context}.**", "{flask,quart}.**"]
  # Decorators, or calls, that hand a function to a model.
  tool:
    - "**.{tool,tool_plain,call_tool,function_tool,add_tool}"
    - "anthropic**.{beta_tool,beta_async_tool}"
    - "{mcp,fastmcp}**.{FastMCP,MCPServer,Server}().{resource,prompt,read_resource,get_prompt}"
    - pydantic_ai**.Agent{,[]}().{system_prompt,instructions}
  tool_wrapper:
    - "{langchain*,pydantic_ai,fastmcp}.**{Tool,StructuredTool}.from_function"
    - "{langchain_core,langchain,pydantic_ai,google.adk}**.{Tool,StructuredTool,FunctionTool}"
    - "{pydantic_ai,google.adk,agents}**.{Agent,LlmAgent,FunctionTool,FunctionToolset}"
    - pydantic_ai**.FunctionToolset().add_function
    - "{langchain,langgraph}.**.{create_agent,create_react_agent,ToolNode}"
    - mcp.server**.Server
  run_context: ["**.{RunContext,RunContextWrapper,ToolContext,ToolRuntime}()"]
  # Parameters that the framework fills, not the model or the caller.
  trusted_parameter:
    - "**.{Context,ServerRequestContext,RunnableConfig,CallbackManagerForToolRun,
      AsyncCallbackManagerForToolRun,BackgroundTasks,Response}()"
    - "**.{Depends,Security,InjectedState,InjectedToolArg,InjectedStore,Resolve,
      Header,Cookie}{,()}"
  request: ["**.{Request,HttpRequest,WSGIRequest,ASGIRequest}()", "{flask,quart}.request"]
  log:
    - builtins.print
    - "{pprint,rich}.{pprint,pp,print}"
    - rich**.Console().{print,print_json,log}
    - "{mcp,fastmcp}**.Context().{debug,info,warning,error,log}"
    - syslog.syslog
    - "{click,typer}.{echo,secho}"
    - sys.{stdout,stderr}.write
    - warnings.warn
    - "{logging,structlog,loguru}**.{debug,info,warning,warn,error,exception,critical,fatal,
      log,msg,trace,success,bind}"
    - "**.{log,_log,*logger,LOG,*LOGGER,*_log,get_logger(),getLogger()}.{debug,info,warning,
      warn,error,exception,critical,log}"
  actor: ["runtime_guard**.Actor"]
  changed_copy: ["{dataclasses,copy}.replace"]
  verdict:
    - "{runtime_guard,openmed.agent.security}**.BoundaryVerdict.{allow,deny}"
    - "{runtime_guard,openmed.agent.security}**.BoundaryVerdict"
  suite:
    - "{runtime_guard,openmed.agent.security}**.{assert_adversarial_suite,
      run_adversarial_suite,assert_adversarial_suite_async,run_adversarial_suite_async}"
    - "**.adversarial_case.{check,check_async}"
  denial: ["**.BoundaryVerdict.deny"]
  # Calls that make a route or a command of a function that they are given.
  route_wrapper:
    - "**.{add_api_route,add_url_rule,add_route,add_get,add_post,add_put,add_patch,add_delete}"
    - "{starlette.routing,fastapi.routing}.{Route,APIRoute,WebSocketRoute}"
    - django.urls.{path,re_path}
  command_wrapper: ["**.set_defaults"]
  file_write:
    - "**.{write_text,write_bytes,unlink,rmdir,touch}"
    - os.{remove,rename,replace,removedirs,truncate}
    - shutil.{copy,copy2,copyfile,copytree,move,rmtree}
  # What a read gives, for `fix`, which leaves alone a read that is in none of these.
  gives_mapping:
    - "**.{get_resource,get_bundle,read_resource,request_json}"
    - "?.**.{get,read,vread}"
  gives_mappings:
    - "openmed.**.{iter_bundle_pages,iter_resources,iter_fhir_resources,iter_rest_resources}"
  gives_object: ["fhirclient**.{read,read_from,perform}"]
  gives_objects: ["**.{perform_iter,perform_resources,perform_resources_iter}"]
  # Dictionaries that also give their keys as attributes; lists of them; or None.
  gives_records:
    - "fhirpy.**.{fetch,fetch_all,fetch_raw,first,get,to_resource,execute}"
    - "**.{resources,reference}()**.{fetch,fetch_all,fetch_raw,first,get,to_resource}"
  must_be_awaited: ["aiohttp.**", "{httpx,fhirpy}**.Async*Client**"]
  awaits: ["{asyncio,anyio,trio}.**", "**.{create_task,run_until_complete}"]
  parses_json: ["{json,orjson,ujson,simplejson}.{load,loads}", "runtime_guard**.loads_strict"]
  # Calls that only spell out their arguments, whatever the type of those.
  spells_out: ["builtins.{str,repr,dict}", "{json,orjson}.dumps", pprint.pformat]
  # Calls whose result says nothing of what their arguments hold.
  opaque_result:
    - builtins.{len,bool,int,float,isinstance,hasattr,type,id,hash,any,all,callable,range,
      round,abs,sum,open}
    - "{hashlib,hmac,math,time,uuid,logging}.**"
    - "**.{startswith,endswith,count,index,find,isdigit,hexdigest,finding_dicts,
      keys,get_resource_type}"
  # Calls whose result is their arguments, in another form.
  same_content:
    - builtins.*
    - builtins.str().*
    - "{json,orjson,yaml,copy,base64,urllib.parse,itertools,dataclasses,typing,posixpath,
      os.path,textwrap,re,yarl,asyncio}.**"
    - "{httpx.URL,urllib.request.Request,pydantic.TypeAdapter()}**"
    - "**.{format,join,replace,model_validate,model_validate_json,parse_obj,from_dict,
      loads,loads_strict}"
  # Calls that vet a destination, so that their result is not the caller's choice.
  vets_host: ["runtime_guard**.ConnectorRegistry{,()}.{endpoint,vet_url,vet_redirect}"]

outbound:
  - {path: "{httpx,requests,aiohttp,urllib3}**.{request,stream,Request,build_request}",
     at: [1, url]}
  - {path: "{httpx,requests,aiohttp}{,.api,**Client(),**Session(),.session()}.{get,head,
      options,post,put,patch,delete,ws_connect}", at: [0, url]}
  - {path: "{httpx,aiohttp}.{Client,AsyncClient}", at: [base_url]}
  - {path: aiohttp.ClientSession, at: [0, base_url]}
  - {path: "urllib.request.{urlopen,urlretrieve,Request}", at: [0, url]}
  - {path: "http.client.{HTTPConnection,HTTPSConnection}", at: [0, host]}
  - {path: "smtplib.{SMTP,SMTP_SSL}", at: [0, host]}
  - {path: "{socket,asyncio}.{create_connection,open_connection}", at: [0, address, host]}
  - {path: "socket.socket().connect", at: [0]}
  - {path: "tornado.httpclient**.{fetch,HTTPRequest}", at: [0, request, url]}
  - {path: "websockets**.connect", at: [0, uri]}
  - {path: "fhirpy.{SyncFHIRClient,AsyncFHIRClient}", at: [0, url]}
  - {path: "fhirclient**.FHIRClient", at: [0, settings]}
  - {path: "fhirclient**.FHIRServer", at: [1, base_uri]}
  - {path: "{openai,anthropic}.*{OpenAI,Anthropic}", at: [base_url, azure_endpoint]}
  - {path: "urllib3.{HTTPConnectionPool,HTTPSConnectionPool}", at: [0, host]}
  - {path: "**.{*session,*client,*http}.{post,put,patch}", at: [0, url]}

words:
  # Parts of a response, and of a resource, that hold no patient text.
  response_details:
    [status_code, status, ok, is_success, is_error, reason, reason_phrase, elapsed,
     headers, http_version, url, request, encoding, raise_for_status, close, getcode]
  resource_details:
    [resourceType, resource_type, total, id, versionId, lastUpdated, status, __class__,
     status_code, ok, is_success]
  # The parts of what the guard returns that hold the text.
  screened_parts: [value, quarantined_text, sanitized_text, __dict__]
  # With a FHIR type as its first argument, such a method of a client is a read.
  read_verbs:
    [get, read, vread, search, fetch, read_resource, search_resource, search_resources,
     get_resources]
  # The same on any receiver. They are in `telling` too.
  telling_reads: [get_resource]
  http_reads: [get, request, urlopen]
  fhir_clients: [ehr, emr, server, store, smart]
  not_resources: [metadata, smart-configuration, openid-configuration, token, health]
  # Parameters that a framework fills when they have no annotation.
  trusted_names: [ctx, context, tool_context, run_context, config, runtime]
  # On an unknown receiver these are taken for a builtin's, and do not end a proof.
  plain_methods:
    [get, items, keys, values, append, extend, add, update, pop, copy, join, split,
     strip, lstrip, rstrip, lower, upper, replace, format, startswith, endswith, encode,
     decode, setdefault, sort, isoformat, splitlines, fetchone, fetchall, json, close,
     casefold, partition, count, index, hexdigest, group, model_dump]
  # Too many classes have these for the name to say which one is meant.
  common_methods:
    [run, read, write, send, call, invoke, ainvoke, create, save, load, search, fetch,
     execute, request, post, put, patch, delete, open, start, stop, get_resource]
  # They make a function worth reading, whatever its file imports.
  telling: [get_resource, guard_fhir_input]
  # Importing one starts the rules in a module, since no call need show its use.
  seed_imports: [BaseTool, FHIRClient, csrf_exempt, require_POST]
  tool_bases: [BaseTool]
  tool_methods: [_run, _arun]
  # The keywords by which a registrar takes a function.
  handler_keywords:
    [fn, func, function, coroutine, tools, endpoint, view_func, view, handler,
     instructions, on_invoke_tool, on_call_tool, on_read_resource, on_get_prompt]
  # Decorators of a function that can receive a body.
  view_decorators: [post, put, route, api_route, api_view, csrf_exempt, require_POST]
  # Methods that give a response, a request or a model object as plain JSON values.
  json_methods: [json, get_json, as_json, serialize]
  write_verbs: [update, save, create, upsert, update_resource, create_resource, transaction]
  state_keywords: [deps, context]
  host_parts: [hostname, netloc, host]
  # The parts of an address, or of settings, that name a host.
  host_keys: ["0", api_base]
  callback_words: [hook, notif, callback, event]
  # What a caller controls in a request.
  request_parts:
    [json, get_json, body, form, data, get_data, text, read, stream, post, POST, GET, args,
     values, query, query_params, path_params, files]
  request_bodies: [json, get_json, body, data, get_data, text, read]
  # Words in a route or its handler's name that mark a FHIR Subscription.
  subscription_words: [subscription, rest-hook, resthook, rest_hook]
  fhir_types:
    [Account, AdverseEvent, AllergyIntolerance, Appointment, AppointmentResponse,
     AuditEvent, Basic, Binary, BodyStructure, Bundle, CarePlan, CareTeam, Claim,
     ClaimResponse, ClinicalImpression, Communication, CommunicationRequest, Composition,
     Condition, Consent, Coverage, DetectedIssue, Device, DeviceRequest,
     DeviceUseStatement, DiagnosticReport, DocumentReference, Encounter, Endpoint,
     EpisodeOfCare, ExplanationOfBenefit, FamilyMemberHistory, Flag, Goal, Group,
     HealthcareService, ImagingStudy, Immunization, ImmunizationRecommendation, List,
     Location, MeasureReport, Media, Medication, MedicationAdministration,
     MedicationDispense, MedicationRequest, MedicationStatement, NutritionOrder,
     Observation, Organization, Patient, Person, Practitioner, PractitionerRole,
     Procedure, Provenance, Questionnaire, QuestionnaireResponse, RelatedPerson,
     ResearchStudy, ResearchSubject, RiskAssessment, Schedule, ServiceRequest, Slot,
     Specimen, Subscription, Task, VisionPrescription]
